// Compiles and runs the code in the README and docs/. DEVELOPERS.md lists the kinds of block.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Template } from "stackloom";
import { read, validate } from "stackloom/synth";
import { beforeAll, describe, expect, test } from "vitest";
import { blocksOf, PAGES, ROOT } from "./docs/markdown.ts";
import { importAll, scratchProject } from "./docs/scratch-project.ts";

const project = scratchProject();
const RECIPE = "recipe.ts";
const IMPORT = /^import [^;]*;$/gm;

/** Joins fragments into one stack, each on the lines that it has in its page. */
function recipeOf(fragments) {
  const body = fragments.reduce(
    (text, { code, line }) => text + "\n".repeat(line - text.split("\n").length) + code,
    "",
  );
  const imports = (body.match(IMPORT) ?? []).join(" ").replaceAll("\n", " ");
  const steps = body.replace(IMPORT, (statement) => statement.replace(/[^\n]/g, ""));
  return `${importAll("stackloom")} ${imports} export default Template.build((t) => {${steps}});\n`;
}

function filesOf(blocks) {
  const fragments = blocks.filter(({ tag }) => tag === "recipe");
  const files = blocks.flatMap((block) => {
    const { language, tag, code, line } = block;
    if (tag?.startsWith("file=")) return [{ ...block, name: tag.slice("file=".length) }];
    if (language !== "ts" || tag === "recipe") return [];
    return [{ ...block, name: /^\/\/ (\S+\.ts)\n/.exec(code)?.[1] ?? `line-${line}.ts` }];
  });
  return fragments.length > 0 ? [...files, { name: RECIPE, code: recipeOf(fragments), line: 1, tag: "recipe" }] : files;
}

/** What a terminal would show for the commands of a `console` block. */
function replay(transcript, cwd) {
  const commands = transcript.match(/^\$ (?:.*\\\n)*.*\n/gm) ?? [];
  return commands.map((command) => command + outputOf(command, cwd)).join("");
}

function outputOf(command, cwd) {
  const args = /^\$ (?:npx )?stackloom (.*)/s.exec(command)?.[1];
  if (!args) throw new Error(`A console block runs only stackloom. Use an sh block for: ${command}`);
  const script = `exec 2>&1; "$0" "$1" ${args}`;
  const bin = join(ROOT, "bin/stackloom.js");
  const env = { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined };
  return spawnSync("sh", ["-c", script, process.execPath, bin], { cwd, env, encoding: "utf8" }).stdout;
}

const pages = PAGES.map((page) => ({ page, blocks: blocksOf(page), files: filesOf(blocksOf(page)) }));
for (const { page, files } of pages) for (const { name, code } of files) project.write(join(page, name), code);

let compileErrors = [];
beforeAll(() => {
  compileErrors = project.compile();
}, 120_000);

for (const { page, blocks, files } of pages) {
  const folder = join(project.folder, page);
  const modules = files.filter(({ name }) => name.endsWith(".ts"));
  const transcripts = blocks.filter(({ language }) => language === "console");
  if (modules.length + transcripts.length === 0) continue;

  describe(page, async () => {
    beforeAll(() => {
      process.chdir(folder);
      return () => process.chdir(ROOT);
    });

    test("compiles", () => {
      const errors = modules.flatMap(({ name, line: start }) =>
        compileErrors
          .filter(({ file }) => file === `${page}/${name}`)
          .map(({ line, message }) => `${page}:${start + line - 1}: ${message}`),
      );
      expect(errors).toEqual([]);
    });

    for (const { name, code, tag } of modules) {
      const load = () => import(join(folder, name));
      if (code.includes('from "vitest"')) {
        process.chdir(folder);
        await load().finally(() => process.chdir(ROOT));
        continue;
      }
      test(`${name} runs, and its stacks are ${tag === "invalid" ? "reported" : "valid"}`, async () => {
        const templates = Object.values(await load()).filter((value) => value instanceof Template);
        const found = templates.flatMap((template) => validate(template));
        if (tag === "invalid") expect(found).not.toEqual([]);
        // A fragment may declare something only to show how.
        else expect(found.filter(({ code }) => tag !== "recipe" || code !== "unused-declaration")).toEqual([]);
      });
    }

    for (const { code, line } of blocks.filter(({ tag }) => tag === "output")) {
      test(`the output at line ${line} is what the fragments give`, async () => {
        const { default: template } = await import(join(folder, RECIPE));
        expect(template.document).toMatchObject(read(code).document);
      });
    }

    for (const { code, line } of transcripts) {
      test(`the commands at line ${line} print what is shown`, () => {
        const trimmed = (text) => text.replace(/\n+(?=\$ |$)/g, "\n");
        expect(trimmed(replay(code, folder))).toBe(trimmed(code));
      });
    }
  });
}
