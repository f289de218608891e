import { isList, isMap, type Value, type ValueMap } from "./document.ts";
import { ExactNumber, exactNumbersExist } from "./exact-number.ts";

/** A value as `JSON.stringify` writes it, except that exact numbers keep their spelling. */
export function printJson(value: Value, indent: string): string {
  const isPlain = !exactNumbersExist() || !holdsExactNumber(value);
  return isPlain ? JSON.stringify(value, undefined, indent) : print(value, indent, indent && "\n");
}

function holdsExactNumber(value: Value): boolean {
  if (value instanceof ExactNumber) return true;
  if (isList(value)) return value.some(holdsExactNumber);
  for (const key in typeof value === "object" ? value : null) {
    const member = (value as ValueMap)[key];
    if (typeof member === "object" && holdsExactNumber(member)) return true;
  }
  return false;
}

function print(value: Value, indent: string, lineStart: string): string {
  if (value instanceof ExactNumber) return value.text;
  if (!isList(value) && !isMap(value)) return JSON.stringify(value);
  const inner = lineStart + indent;
  const members = isList(value)
    ? value.map((item) => print(item, indent, inner))
    : Object.entries(value).map(
        ([key, item]) => `${JSON.stringify(key)}:${indent && " "}${print(item, indent, inner)}`,
      );
  const body = members.length === 0 ? "" : `${inner}${members.join(`,${inner}`)}${lineStart}`;
  return isList(value) ? `[${body}]` : `{${body}}`;
}
