/** The build keeps this file out of the command line's bundle: code that comes from saved bytecode cannot import. */
export function importModule(url: string): Promise<unknown> {
  return import(url);
}
