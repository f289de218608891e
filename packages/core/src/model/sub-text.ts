import { isList, isScalar, put, type Value } from "./document.ts";
import { operandOf } from "./intrinsics.ts";

/** A piece of the text of `Fn::Sub`: literal text, or what stands between `${` and `}`. */
export type SubPiece = string | { readonly name: string };

/** What may stand between `${` and `}`. */
export const SUB_NAME: RegExp = /^[\w.:]+$/;

/** Cuts the text of `Fn::Sub` into literal text, with `${!...}` unescaped, and names. */
export function parseSubText(text: string): SubPiece[] {
  const pieces: SubPiece[] = [];
  let literal = "";
  let done = 0;
  for (;;) {
    const open = text.indexOf("${", done);
    const close = open < 0 ? -1 : text.indexOf("}", open);
    if (close < 0) break;
    literal += text.slice(done, open);
    done = close + 1;
    const inner = text.slice(open + 2, close).trimStart();
    if (inner.startsWith("!")) literal += `\${${inner.slice(1)}}`;
    else if (inner === "") literal += text.slice(open, done);
    else {
      if (literal !== "") pieces.push(literal);
      pieces.push({ name: inner.trimEnd() });
      literal = "";
    }
  }
  literal += text.slice(done);
  return literal === "" ? pieces : [...pieces, literal];
}

/** The name under which `Fn::Sub` can inline a value: `Name` for a Ref, `Name.Attribute` for a GetAtt. */
export function inlineName(value: Value): string | undefined {
  const ref = operandOf(value, "Ref");
  if (typeof ref === "string") return /^[\w:]+$/.test(ref) && ref !== "AWS::NoValue" ? ref : undefined;
  const getAtt = operandOf(value, "Fn::GetAtt");
  if (!isList(getAtt) || !getAtt.every((part) => typeof part === "string")) return undefined;
  const name = getAtt.join(".");
  return SUB_NAME.test(name) && /^\w+$/.test(getAtt[0] ?? "") ? name : undefined;
}

/** Joins neighbouring scalars into one string, and drops the empty ones. */
export function mergeText(parts: readonly Value[]): Value[] {
  const merged: Value[] = [];
  for (const part of parts) {
    const last = merged.at(-1);
    if (!isScalar(part)) merged.push(part);
    else if (typeof last === "string") merged[merged.length - 1] = last + String(part);
    else if (part !== "") merged.push(String(part));
  }
  return merged;
}

/**
 * The operand of an `Fn::Sub` that yields `parts` end to end. Scalars become literal text, references are inlined, and
 * every other call becomes a variable, named as `preferredName` says if it can be.
 */
export function subOperand(parts: readonly Value[], preferredName?: (call: Value) => string | undefined): Value {
  const merged = mergeText(parts);
  const taken = new Set(merged.map(inlineName));
  const variables: Record<string, Value> = {};
  const names = new Map<Value, string>();
  let unnamed = 0;

  function variable(value: Value, preferred: string | undefined): string {
    let name = names.get(value);
    if (name !== undefined) return name;
    name = preferred;
    while (name === undefined || taken.has(name)) name = `Value${++unnamed}`;
    taken.add(name);
    names.set(value, name);
    put(variables, name, value);
    return name;
  }

  // `${!` is only known to escape a `${...}` that closes before any other brace, so the rest get their `$` from a variable.
  const escapeOpening = (_: string, closes?: string): string =>
    closes === undefined ? `\${${variable("$", "Dollar")}}{` : `\${!${closes}`;
  const text = merged
    .map((part) => {
      if (typeof part === "string") return part.replace(/\$\{([^{}]*\})?/g, escapeOpening);
      return `\${${inlineName(part) ?? variable(part, preferredName?.(part))}}`;
    })
    .join("");
  return names.size === 0 ? text : [text, variables];
}
