import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "oxc-parser";
import { afterAll } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "./markdown.ts";

/** A folder for snippets. It lies within the repository, where `stackloom` is the built package and vitest is at hand. */
export function scratchProject() {
  mkdirSync(join(ROOT, ".cache"), { recursive: true });
  const folder = mkdtempSync(join(ROOT, ".cache/docs-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  function write(name, text) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { flag: "wx" });
  }
  write("tsconfig.json", JSON.stringify({ extends: join(ROOT, "examples/tsconfig.json"), include: ["."] }));

  /** What the compiler says, an error to an item. */
  function compile() {
    const tsc = [join(ROOT, "node_modules/typescript/bin/tsc"), "--pretty", "false"];
    const run = spawnSync(process.execPath, tsc, { cwd: folder, encoding: "utf8" });
    const errors = [...run.stdout.matchAll(/^(\S+)\((\d+),\d+\): (.*)/gm)];
    if (run.status !== 0 && errors.length === 0) throw new Error(`tsc failed: ${run.stdout}${run.stderr}`);
    return errors.map(([, file, line, message]) => ({ file, line: Number(line), message }));
  }
  return { folder, write, compile };
}

/** A one-line import of all that a module exports. */
export function importAll(specifier, file = manifest.exports[specifier.replace("stackloom", ".")].types) {
  const { staticExports } = parseSync(file, readFileSync(join(ROOT, file), "utf8")).module;
  const names = staticExports.flatMap(({ entries }) => entries.map(({ exportName }) => exportName.name));
  return `import { ${[...new Set(names)].join(", ")} } from "${specifier}";`;
}
