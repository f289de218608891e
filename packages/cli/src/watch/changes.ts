import { asMap, DECLARATION_KINDS, type Document, own, printJson, type Value } from "@stackloom/core";

export interface Change {
  readonly action: "added" | "removed" | "changed";
  /** `resource Jobs`, or the name of a section that has no declarations. */
  readonly subject: string;
}

/** How the text of a template has changed. What a change does to a deployed stack is the business of `diff`. */
export function changesBetween(before: Document, after: Document): Change[] {
  return keysOfBoth(before, after).flatMap((section) => {
    const kind = own<string>(DECLARATION_KINDS, section);
    const [old, now] = [own(before, section), own(after, section)];
    if (kind === undefined) return compare(section, old, now);
    const [olds, nows] = [asMap(old), asMap(now)];
    return keysOfBoth(olds, nows).flatMap((id) => compare(`${kind} ${id}`, own(olds, id), own(nows, id)));
  });
}

function keysOfBoth(a: object, b: object): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])];
}

function compare(subject: string, before: Value | undefined, after: Value | undefined): Change[] {
  if (before === undefined) return [{ action: "added", subject }];
  if (after === undefined) return [{ action: "removed", subject }];
  return printJson(before, "") === printJson(after, "") ? [] : [{ action: "changed", subject }];
}
