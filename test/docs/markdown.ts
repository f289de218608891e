// As much of Markdown as the docs use.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

export const PAGES = [".", "docs"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => (folder === "." ? name : `${folder}/${name}`)),
);

const FENCED = /^(`{3,})(.*)\n([\s\S]*?)^\1$/gm;
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const proseOf = (page) => textOf(page).replace(FENCED, "");

/** The fenced blocks of a page. `line` is that of the first line of code. */
export function blocksOf(page) {
  const text = textOf(page);
  return [...text.matchAll(FENCED)].map(({ 2: info, 3: code, index }) => {
    const [language, tag] = info.split(" ");
    return { language, tag, code, line: text.slice(0, index).split("\n").length + 1 };
  });
}

export function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map(([, target]) => target);
}

/** The anchors that GitHub gives to the headings of a page. */
export function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}
