type YamlLibrary = typeof import("yaml");

let library: YamlLibrary | undefined;

/** The `yaml` package, set up when the first YAML is read. A stack that is written in TypeScript never needs it. */
export function yaml(): YamlLibrary {
  library ??= require("yaml") as YamlLibrary;
  return library;
}
