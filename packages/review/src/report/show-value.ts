import { asMap, callName, isList, isMap, keysOf, type Path, type Value } from "@stackloom/core";

/** A value on one line, with functions in YAML's short form: `!Sub "${Env}-logs"`, `{Key: "Team", Value: !Ref Team}`. */
export function showValue(value: Value): string {
  if (isList(value)) return `[${value.map(showValue).join(", ")}]`;
  if (!isMap(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const name = callName(value);
  if (name === undefined) {
    const entries = Object.entries(value).map(([key, member]) => `${showName(key)}: ${showValue(member)}`);
    return `{${entries.join(", ")}}`;
  }
  const operand = asMap(value)[name] as Value;
  const names = [operand].flat();
  const isReference = (name === "Ref" || name === "Fn::GetAtt") && names.every((part) => typeof part === "string");
  return `!${name.replace(/^Fn::/, "")} ${isReference ? showName(names.join(".")) : showValue(operand)}`;
}

/** A place in a declaration as people say it: `Tags[0].Value` for a property, `DeletionPolicy` for an attribute. */
export function showPath(path: Path): string {
  const keys = keysOf(path);
  const [first = "", ...rest] = keys[0] === "Properties" && keys.length > 1 ? keys.slice(1) : keys;
  const step = (key: string): string =>
    /^\d+$/.test(key) ? `[${key}]` : /^[\w:-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return showName(first) + rest.map(step).join("");
}

function showName(name: string): string {
  return /^[\w.:-]+$/.test(name) ? name : JSON.stringify(name);
}
