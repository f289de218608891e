import { asMap, isList, isMap, operandOf, own, parseSubText, put, type Value } from "@stackloom/core";

/** A copy of a loop's fragment for one member. `clash` is told of a key that two of the fragment's keys both become. */
export function substitute(fragment: Value, identifier: string, member: string, clash: (key: string) => void): Value {
  const inText = (text: string, inserted = member): string =>
    text
      .replaceAll(`\${${identifier}}`, () => inserted)
      .replaceAll(`&{${identifier}}`, () => member.replace(/[^A-Za-z0-9]/g, ""));

  function inSub(text: string, variables: Value | undefined): Value {
    const isShadowed = own(asMap(variables), identifier) !== undefined;
    const filled = isShadowed ? text : inText(text, member.replaceAll("${", "${!"));
    const pieces = parseSubText(filled);
    // Plain text can stand where a function cannot, as in DependsOn and Condition.
    if (filled !== text && pieces.every((piece) => typeof piece === "string")) return pieces.join("");
    return { "Fn::Sub": variables === undefined ? filled : [filled, visit(variables)] };
  }

  function visit(value: Value): Value {
    if (typeof value === "string") return inText(value);
    if (isList(value)) return value.map(visit);
    if (!isMap(value)) return value;
    if (operandOf(value, "Ref") === identifier) return member;
    const sub = operandOf(value, "Fn::Sub");
    if (typeof sub === "string") return inSub(sub, undefined);
    if (isList(sub) && sub.length === 2 && typeof sub[0] === "string") return inSub(sub[0], sub[1]);
    const entries: Record<string, Value> = {};
    for (const [written, item] of Object.entries(value)) {
      const key = inText(written);
      if (Object.hasOwn(entries, key)) clash(key);
      put(entries, key, visit(item));
    }
    return entries;
  }

  return visit(fragment);
}
