import type { ScalarValue } from "@stackloom/core";

/** What needs an escape: controls, YAML 1.1's further line breaks, the byte order mark, and what is no character. */
const UNPRINTABLE = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const EVERY_UNPRINTABLE = new RegExp(UNPRINTABLE, "gu");

/** What some reader of YAML 1.1 or 1.2 takes for a boolean, null, a number or a date. It errs towards quoting. */
const OTHER_TYPE =
  /^(?:y|n|yes|no|on|off|true|false|null|\.inf|\.nan|[\d_.:,]*(?:e[-+]?[\d_]+)?|0[xob][\da-f_,]+|\d{4}-\d\d?-\d\d?(?:[t ].*)?)$/i;

const PLAIN_START = /^(?:[\w/$(^\\\u00a1-\uffff]|--?[a-z]|\.\.?[a-z/])/i;
const ENDS_PLAIN = /[\t\n]|: | #|[\s:]$|^\s/;
/** Readers disagree about `:` and `?` in flow style, but all of today's take a pseudo parameter's name. */
const ENDS_PLAIN_IN_FLOW = /[,[\]{}?:]/;

/** A scalar on one line. In flow style, inside `[...]` or `{...}`, more needs quotes. */
export function inlineScalar(value: ScalarValue | null, inFlow: boolean): string {
  // YAML 1.1 reads an exponent only after a decimal point, and with a sign.
  if (typeof value !== "string") {
    return String(value).replace(/(\.\d+)?e([-+]?)(?=\d)/i, (_, fraction = ".0", sign) => `${fraction}e${sign || "+"}`);
  }
  if (UNPRINTABLE.test(value)) return JSON.stringify(value).replace(EVERY_UNPRINTABLE, unicodeEscape);
  if (isPlain(value, inFlow)) return value;
  return /["\\]/.test(value) && !/['\t\n]/.test(value) ? `'${value}'` : JSON.stringify(value);
}

function isPlain(text: string, inFlow: boolean): boolean {
  if (!PLAIN_START.test(text) || ENDS_PLAIN.test(text) || OTHER_TYPE.test(text)) return false;
  return !inFlow || !ENDS_PLAIN_IN_FLOW.test(text) || /^AWS::\w+$/.test(text);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** True for text of several lines that every reader gets back unchanged from a literal block. */
export function suitsBlock(text: string): boolean {
  if (!text.includes("\n") || UNPRINTABLE.test(text)) return false;
  const [start, end] = [text.length - text.trimStart().length, text.trimEnd().length];
  if (!text.slice(start, end).includes("\n")) return false;
  // Readers differ on whether a line of blanks at either end is content.
  return !/[^\n]\n/.test(text.slice(0, start)) && !/\n[^\n]/.test(text.slice(end));
}

/** A literal block, from its header to its last line break. `indent` is two more than that of its key or dash. */
export function literalBlock(text: string, indent: string): string {
  const chomping = text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-";
  const lines = (chomping === "-" ? text : text.slice(0, -1)).split("\n");
  return `|${/^\s/.test(text) ? "2" : ""}${chomping}\n${lines.map((line) => line && indent + line).join("\n")}\n`;
}
