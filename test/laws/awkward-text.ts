import fc from "fast-check";

/** Text that some YAML reader takes for something else when it stands alone and unquoted. */
// biome-ignore format: a list of short words
export const LOOKALIKES = [
  "yes", "No", "ON", "off", "y", "N", "true", "False", "null", "~", "", "=", "<<", "007", "012345670123", "012345678901",
  "1.10", "8.0", "1.", ".5", "-0", "+1", "1e3", "1E+3", "0x1F", "0o17", "0b1", "1_000", "1:30", ".inf", "-.inf", ".NaN",
  "2012-10-17", "2001-12-14 21:59:43", "9007199254740993", "E3014", "__proto__", "constructor", "toString",
];

/** Pieces that mean something to YAML, to `Fn::Sub`, to `String.prototype.replace` or to a template literal. */
// biome-ignore format: a list of short words
const PIECES = [
  "${", "}", "${Env}", "${!Env}", "${AWS::Region}", "${}", "${A:-b}", "$", "$&", "$1", "$$", "{", "!", "`", "\\", "\\n",
  " ", "  ", "\t", "\n", "\n\n", "\n ", "\r", "\r\n", ": ", ":", " #", "#", "- ", "-", "? ", "?", ",", "[", "]", "&a", "*a",
  "|", ">", "'", '"', "%", "@", "---", "...", "*/", "/", ".", "a", "word", "é", "队列", "😀", "\u0085", "\u00a0", "\u2028",
  "\ufeff", "\0", "\x1b", "\x7f",
];

const piece = fc.oneof(
  { arbitrary: fc.constantFrom(...PIECES), weight: 8 },
  { arbitrary: fc.constantFrom(...LOOKALIKES), weight: 2 },
  fc.string({ unit: "binary", maxLength: 2 }),
);

const line = fc.constantFrom(
  "",
  "",
  " ",
  "#!/bin/sh",
  "echo ${HOME}",
  "  indented",
  "\ttab",
  "a: b",
  "# no",
  "end ",
  "---",
);

/** Strings that emitters, readers and substitutions tend to get wrong. */
export const awkwardText = fc.oneof(
  fc.constantFrom(...LOOKALIKES),
  { arbitrary: fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join("")), weight: 3 },
  fc.array(line, { minLength: 2, maxLength: 5 }).map((lines) => lines.join("\n")),
);
