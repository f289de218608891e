import type { CallSite } from "../authoring/call-site.ts";
import { isList } from "../model/document.ts";

/** Throws unless a tag was used as one, on text whose escapes JavaScript can read. */
export function requireReadable(literals: TemplateStringsArray, site: CallSite): void {
  if (!isList(literals?.raw))
    throw site.error("This is a template tag: write the text in backticks, without parentheses.");
  if (literals.includes(undefined as never)) {
    throw site.error("This text has a backslash that JavaScript cannot read as an escape. Write \\\\ for a backslash.");
  }
}

/** The literal parts of a block, without its first line break and the indentation that all its lines share. */
export function withoutMargin(literals: TemplateStringsArray): string[] {
  const last = literals.length - 1;
  const blocks = literals.map((text, index) => sourceLines(text, literals.raw[index] ?? text));
  let margin = Number.POSITIVE_INFINITY;
  for (const [index, lines] of blocks.entries()) {
    for (const [number, line] of lines.entries()) {
      if (number === 0) continue;
      const indentation = line.search(/[^ \t]/);
      if (indentation >= 0) margin = Math.min(margin, indentation);
      else if (number < lines.length - 1) continue;
      // A line that goes on with an interpolated value is not blank, and the one with the closing backtick is empty.
      else if (index < last) margin = Math.min(margin, line.length);
      else lines[number] = "";
    }
  }
  return blocks.map(([first = "", ...rest], index) => {
    const flush = rest.map((line) => line.slice(margin));
    return (index === 0 && rest.length > 0 && /^[ \t]*$/.test(first) ? flush : [first, ...flush]).join("\n");
  });
}

/** The text cut where the source has a line break. An escape such as `\n` starts no line that could be indented. */
function sourceLines(text: string, raw: string): string[] {
  const breaks = raw
    .match(/\\(?:x0[aA]|u000[aA]|u\{0*[aA]\}|.)|\n/gs)
    ?.filter((token) => /^(\n|\\n|\\[xu].+)$/.test(token));
  const lines: string[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    lines.push(index === 0 || breaks?.[index - 1] === "\n" ? line : `${lines.pop()}\n${line}`);
  }
  return lines;
}
