// gray-matter loads js-yaml for a parser that we replace, and js-yaml loads a JavaScript parser. This takes its place.
const unused = () => {
  throw new Error("js-yaml is not bundled");
};
module.exports = { safeLoad: unused, safeDump: unused };
