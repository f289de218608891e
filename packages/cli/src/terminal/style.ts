import { isAbsolute, relative, sep } from "node:path";

type Paint = (text: string) => string;

export type Palette = Readonly<Record<"red" | "green" | "yellow" | "cyan" | "bold" | "dim", Paint>> & {
  readonly hasColour: boolean;
};

export function paletteOf(hasColour: boolean): Palette {
  const paint = (on: number, off: number): Paint => (hasColour ? (text) => `\x1b[${on}m${text}\x1b[${off}m` : String);
  return {
    hasColour,
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39),
    bold: paint(1, 22),
    dim: paint(2, 22),
  };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what this is about
const UNPRINTABLE = /[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** One line of text, with whatever could steer a terminal or reorder the line spelled as a JSON escape. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A path as it is shown: relative to the working directory, unless it lies far outside. */
export function displayPath(file: string): string {
  if (!isAbsolute(file)) return file;
  const near = relative(process.cwd(), file) || ".";
  return near.startsWith(`..${sep}`) && near.length > file.length ? file : near;
}
