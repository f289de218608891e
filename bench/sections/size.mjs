import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { count, megabytes, table } from "../markdown.mjs";
import { CDK, cdkFolder } from "../peers.mjs";

function cellsFor(folder) {
  const files = readdirSync(folder, { recursive: true })
    .map((name) => lstatSync(join(folder, name)))
    .filter((stats) => stats.isFile());
  return [megabytes(files.reduce((sum, { size }) => sum + size, 0) / 2 ** 20), count(files.length)];
}

export function size(project) {
  const rows = [
    ["stackloom", ...cellsFor(join(project.folder, "node_modules/stackloom"))],
    ["stackloom with its dependencies", ...cellsFor(join(project.folder, "node_modules"))],
    [`${CDK} with its dependencies, without its command line`, ...cellsFor(join(cdkFolder(), "node_modules"))],
  ];
  return `### Installed size\n\n${table(["Package", "Size", "Files"], rows)}`;
}
