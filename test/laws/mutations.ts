import fc from "fast-check";
import { awkwardText } from "./awkward-text.ts";

// biome-ignore format: a list of short words
const SYNTAX = [
  "{", "}", "[", "]", ",", ":", ": ", "- ", "? ", "\n", "\t", " ", '"', "'", "\\", "\\u", "\\U", "\\x", "#", "|", "|9", ">-",
  "&a ", "*a ", "<<: ", "<<: *a\n", "!", "! ", "!Ref ", "!GetAtt ", "!!int ", "!!map ", "!!binary ", "!<x> ", "!e!x ", "---\n",
  "...\n", "%YAML 1.1\n", "%TAG ! x\n", "1e999", "//", "[".repeat(300), "- ".repeat(300), "? ".repeat(300), "!Ref [".repeat(200),
];

/** Values that parse, and so reach what the reader does after parsing. */
// biome-ignore format: a list of short words
const VALUES = [
  "*a", "&a [*a]", "[&a {b: 1}, *a]", "{<<: *a}", "{<<: 1}", "{<<: [{a: 1}, 2]}", "{[a]: b}", "{? : }", "!GetAtt .", "!Ref", "!Sub {}",
  "!!int x", "!!int {toString: 1}", "!!null", "!!set {a}", "1e999", "0x_", "-0.0", "1:59.", '"\\ud800"', "null",
];

type Edit = (text: string) => string;

const place = fc.nat();
const insertion = fc.oneof({ arbitrary: fc.constantFrom(...SYNTAX), weight: 4 }, awkwardText);

function splice(text: string, start: number, length: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(start + length);
}

function onLine(which: number, change: (line: string) => string[]): Edit {
  return (text) =>
    text
      .split("\n")
      .flatMap((line, index, { length }) => (index === which % length ? change(line) : line))
      .join("\n");
}

/** What a slip of the hand, a bad merge or a cut-off download does to a file. */
export const edit = fc.oneof<fc.Arbitrary<Edit>[]>(
  fc.tuple(place, fc.nat(8), insertion).map(
    ([at, length, inserted]) =>
      (text) =>
        splice(text, at % (text.length + 1), length, inserted),
  ),
  fc
    .tuple(place, insertion)
    .map(([at, inserted]) => onLine(at, (line) => [line.replace(/: |- /, (found) => found + inserted)])),
  fc
    .tuple(place, insertion)
    .map(([at, inserted]) => onLine(at, (line) => [line.replace(/^ */, (found) => found + inserted)])),
  place.map((at) => (text) => text.slice(0, at % (text.length + 1))),
  fc
    .tuple(place, fc.constantFrom(...VALUES))
    .map(([at, value]) => onLine(at, (line) => [line.replace(/: .*?(,?)$/, `: ${value}$1`)])),
  place.map((at) => onLine(at, () => [])),
  place.map((at) => onLine(at, (line) => [line, line])),
  fc.tuple(place, fc.nat(9)).map(([at, blanks]) => onLine(at, (line) => [" ".repeat(blanks) + line.trimStart()])),
);
