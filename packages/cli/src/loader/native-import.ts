/** Node's own `import()`. It has a module to itself, since a bundle that holds one is left out of the code cache. */
export function nativeImport(url: string): Promise<Record<string, unknown>> {
  return import(url);
}
