import { visible } from "./literals.ts";

/** Literal text, or the code of a value to interpolate. */
export type Piece = string | { readonly code: string };

// How far a block is indented is known only after formatting, which leaves template literals alone. Until then these
// private-use characters stand for the margins. `visible` escapes them in the user's text.
const LINE_MARGIN = "\u{e000}";
const CLOSING_MARGIN = "\u{e001}";

/** True for text that reads better on several lines than with `\n` in it. */
export function isMultiline(text: string): boolean {
  return text.trim().includes("\n");
}

/**
 * A template literal that yields `pieces`. Text of several lines is indented with the code around it where the tag that
 * `dedentTag` names would give it back unchanged.
 */
export function templateLiteral(pieces: readonly Piece[], tag: () => string, dedentTag: () => string): string {
  const outline = pieces.map((piece) => (typeof piece === "string" ? piece : "x")).join("");
  const kept = isMultiline(outline) ? "\n\t" : "";
  const body = pieces
    .map((piece) => (typeof piece === "string" ? escaped(piece, kept) : `\${${piece.code}}`))
    .join("")
    // Editors strip blanks from the ends of lines, and a changed script can replace an instance.
    .replace(/[ \t](?=\n)/g, (blank) => (blank === " " ? "\\x20" : "\\t"));
  if (kept === "" || !survivesDedent(outline)) return `${tag()}\`${body}\``;
  const lines = body.split("\n").map((line) => line && LINE_MARGIN + line);
  return `${dedentTag()}\`\n${lines.join("\n")}${outline.endsWith("\n") ? CLOSING_MARGIN : ""}\``;
}

function escaped(text: string, kept: string): string {
  return visible(text.replace(/[`\\]|\$(?=\{)/g, "\\$&"), kept);
}

/** Dedenting removes a margin that the text has of its own, and blanks before the closing backtick. */
function survivesDedent(text: string): boolean {
  const lines = text.split("\n");
  return lines.some((line) => /^[^ \t]/.test(line)) && !/^[ \t]+$/.test(lines.at(-1) ?? "");
}

/** Indents each block in formatted code one step further than the line that opens it. */
export function withMargins(formatted: string, step: string): string {
  let margin = "";
  const lines = formatted.split("\n").map((line) => {
    if (line.startsWith(LINE_MARGIN)) return margin + step + line.slice(1);
    if (line.startsWith(CLOSING_MARGIN)) return margin + line.slice(1);
    if (line !== "") margin = /^[ \t]*/.exec(line)?.[0] ?? "";
    return line;
  });
  return lines.join("\n");
}
