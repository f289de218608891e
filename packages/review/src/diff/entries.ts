import { asMap, own, type Value } from "@stackloom/core";
import type { Side } from "./side.ts";

/** A resource or an output of either template. */
export interface Entry {
  readonly section: "Resources" | "Outputs";
  /** Its name in its own template. */
  readonly name: string;
  /** Its name with the path of its nested stack. */
  readonly logicalId: string;
  /** Where a nested stack exists on one side only, that side stands in for the other, with nothing declared. */
  readonly sides: { readonly old: Side; readonly new: Side };
  readonly old: Value | undefined;
  readonly new: Value | undefined;
  /** For a nested stack whose template is at hand, what is in it. */
  readonly nested?: readonly Entry[] | undefined;
}

/** Every entry, with those of a nested stack after that stack. */
export function entriesOf(old: Side | undefined, current: Side | undefined): Entry[] {
  const sides = { old: old ?? current, new: current ?? old } as Entry["sides"];
  return (["Resources", "Outputs"] as const).flatMap((section) => {
    const [before, after] = [asMap(old?.document[section]), asMap(current?.document[section])];
    return [...new Set([...Object.keys(after), ...Object.keys(before)])].flatMap((name) => {
      const entry = {
        section,
        name,
        logicalId: sides.new.prefix + name,
        sides,
        old: own(before, name),
        new: own(after, name),
      };
      const [oldChild, newChild] = [old?.children.get(name), current?.children.get(name)];
      const isAtHand = section === "Resources" && (oldChild || !entry.old) && (newChild || !entry.new);
      const nested = isAtHand && (oldChild || newChild) ? entriesOf(oldChild, newChild) : undefined;
      return [{ ...entry, nested }, ...(nested ?? [])];
    });
  });
}

export function keyOf({ section, logicalId }: Pick<Entry, "section" | "logicalId">): string {
  return `${section}/${logicalId}`;
}
