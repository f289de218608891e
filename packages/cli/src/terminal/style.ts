import { isAbsolute, relative, sep } from "node:path";

export { printable } from "@stackloom/core";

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

/** A path as it is shown: relative to the working directory, unless it lies far outside. */
export function displayPath(file: string): string {
  if (!isAbsolute(file)) return file;
  const near = relative(process.cwd(), file) || ".";
  return near.startsWith(`..${sep}`) && near.length > file.length ? file : near;
}
