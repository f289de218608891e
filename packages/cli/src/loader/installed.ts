import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** The folder of a package in `node_modules`, as seen from a file. `require.resolve` takes 4 ms to read its first `exports`. */
export function installedFolder(name: string, from: string): string | undefined {
  const folders = createRequire(from).resolve.paths(name) ?? [];
  const folder = folders.map((parent) => join(parent, name)).find((path) => existsSync(path));
  return folder && realpathSync.native(folder);
}
