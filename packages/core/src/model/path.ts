import { DECLARATION_KINDS, type DeclarationSection, memberOf, type Value } from "./document.ts";

/** A place in a document, as a JSON Pointer: `/Resources/Logs/Properties/Tags/0`. The whole document is `""`. */
export type Path = string;

export function childPath(path: Path, key: string | number): Path {
  if (typeof key === "number" || !(key.includes("/") || key.includes("~"))) return `${path}/${key}`;
  return `${path}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function pathOf(keys: readonly (string | number)[]): Path {
  return keys.reduce<Path>(childPath, "");
}

export function keysOf(path: Path): string[] {
  return path
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** True where `path` is `ancestor` or lies below it. */
export function isWithin(path: Path, ancestor: Path): boolean {
  return path.startsWith(ancestor) && (path.length === ancestor.length || path[ancestor.length] === "/");
}

export function valueAt(value: Value, path: Path): Value | undefined {
  return keysOf(path).reduce<Value | undefined>(memberOf, value);
}

/** The declaration that a path lies in. */
export function declarationAt(path: Path): { section: DeclarationSection; logicalId: string } | undefined {
  const [section = "", logicalId] = keysOf(path);
  if (logicalId === undefined || !Object.hasOwn(DECLARATION_KINDS, section)) return undefined;
  return { section: section as DeclarationSection, logicalId };
}
