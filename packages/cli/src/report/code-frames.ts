import { readFileSync, statSync } from "node:fs";
import { codeFrameColumns } from "@babel/code-frame";
import type { Location } from "@stackloom/core";
import { printable } from "../terminal/style.ts";
import { isWithheld, secretDefaults } from "./secrets.ts";

const WIDTH = 120;
const LINES_AROUND = 1;

/** Makes the code frames of one report, reading each file once. */
export class CodeFrames {
  readonly #files = new Map<string, readonly string[]>();
  readonly #secrets = secretDefaults();
  readonly #hasColour: boolean;

  constructor(hasColour: boolean) {
    this.#hasColour = hasColour;
  }

  frame({ file, line, column }: Location): string | undefined {
    const lines = this.#files.get(file) ?? this.#read(file);
    this.#files.set(file, lines);
    const marked = lines[line - 1];
    if (marked === undefined) return undefined;
    // Of a long line, such as a whole minified template, show only the part around the column.
    const from = column > WIDTH - 20 ? column - WIDTH / 2 : 0;
    const clip = (text: string, end: number): string => `${from > 0 ? "..." : ""}${printable(text.slice(from, end))}`;
    const startLine = Math.max(1, line - LINES_AROUND);
    const excerpt = lines
      .slice(startLine - 1, line + LINES_AROUND)
      .map((text) => `${clip(text, from + WIDTH)}${text.length > from + WIDTH ? "..." : ""}`);
    const options = { startLine, forceColor: this.#hasColour };
    return codeFrameColumns(
      excerpt.join("\n"),
      { start: { line, column: clip(marked, column - 1).length + 1 } },
      options,
    );
  }

  #read(file: string): string[] {
    let lines: string[];
    try {
      // A pipe cannot be read a second time.
      if (isWithheld(file) || !statSync(file).isFile()) return [];
      lines = new TextDecoder("utf-8", { fatal: true })
        .decode(readFileSync(file))
        .replace(/\r?\n$/, "")
        .split(/\r\n?|\n/);
    } catch {
      return [];
    }
    for (const { line, parts } of this.#secrets.filter((secret) => secret.file === file)) {
      // A value may start on the line below its key.
      for (let index = line - 1; index < Math.min(line + parts.length, lines.length); index++) {
        lines[index] = parts.reduce(mask, lines[index] ?? "");
      }
    }
    return lines;
  }
}

/** Keeps the length, so that the marker still points at its column. */
function mask(line: string, secret: string): string {
  const spellings = [secret, JSON.stringify(secret).slice(1, -1), secret.replaceAll("'", "''")];
  return spellings.reduce((text, spelling) => text.replaceAll(spelling, "*".repeat(spelling.length)), line);
}
