const FIXTURE_FOLDER =
  /(^|\/)(node_modules|vendor|third[-_]party|(.+[-_.])?_*fixtures?_*|test[-_]?data|_*snapshots_*|__mocks__)(\/|$)/i;

/** A folder below `templates` or `tpl`, or with `{{` in its name. A file directly in `templates` is about the templates, and counts. */
const TEMPLATE_FOLDER = /(^|\/)((templates?|tm?pl)\/|[^/]*\{\{)/i;

/** Whether a folder holds test data, a template or other people's code, whose agent files steer nobody who works here. */
export function isFixtureFolder(folder: string): boolean {
  return FIXTURE_FOLDER.test(folder) || TEMPLATE_FOLDER.test(folder);
}
