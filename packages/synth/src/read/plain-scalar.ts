import { parseNumber, type ScalarValue } from "@stackloom/core";

export interface Reading {
  readonly value: ScalarValue | null;
  /** Why the author may have meant something else. It continues a sentence that starts with the text. */
  readonly doubt?: string;
}

const WORDS = new Map<string, boolean | null>([
  ["", null],
  ["~", null],
]);
const MEANINGS = { true: true, yes: true, on: true, false: false, no: false, off: false, null: null };
for (const [word, value] of Object.entries(MEANINGS)) {
  for (const spelling of [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)]) {
    WORDS.set(spelling, value);
  }
}

/** No number is this long, and converting one between bases takes quadratic time. */
export const LONGEST_NUMBER = 1000;

/** Reads unquoted text by the rules of YAML 1.1, as CloudFormation applies them: `y`, `n` and dates stay strings. */
export function readPlainScalar(text: string): Reading {
  const word = WORDS.get(text);
  if (word !== undefined) return { value: word };
  if (!/^[-+.\d]/.test(text) || text.length > LONGEST_NUMBER) return { value: text };

  const sign = text.startsWith("-") ? "-" : "";
  const body = text.replace(/^[-+]/, "");
  const digits = body.replaceAll("_", "");
  const asNumber = (decimal: string, notation = ""): Reading => {
    const value = parseNumber(sign + decimal);
    return String(value) === text ? { value } : { value, doubt: `is read as the ${notation}number ${value}` };
  };

  if (/^(?:0|[1-9][\d_]*)$/.test(body)) return asNumber(digits);
  if (/^0[0-7_]+$/.test(body)) return asNumber(`${BigInt(`0o${digits}`)}`, "octal ");
  if (/^0(?:x_*[\da-fA-F][\da-fA-F_]*|b_*[01][01_]*)$/.test(body)) return asNumber(`${BigInt(digits)}`);
  if (/^(?:[1-9][\d_]*(?::[0-5]?\d)+|\d[\d_]*(?::[0-5]?\d)+\.[\d_]*)$/.test(body)) {
    const [whole = "", fraction] = digits.split(".");
    const total = whole.split(":").reduce((sum, part) => sum * 60n + BigInt(part), 0n);
    return asNumber(fraction === undefined ? `${total}` : `${total}.${fraction}`, "base-60 ");
  }
  const isFloat = /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/.test(text);
  if (isFloat && Number.isFinite(Number(digits))) {
    // Whoever writes an exponent means a number.
    return /e/i.test(body) ? { value: parseNumber(sign + digits) } : asNumber(digits);
  }
  const variesByReader = /^(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|\.inf|\.nan)$/i.test(body);
  return variesByReader ? { value: text, doubt: "is kept as text, but may reach AWS as a number" } : { value: text };
}
