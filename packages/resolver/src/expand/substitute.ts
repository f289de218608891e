// Fills the members of the enclosing loops into text. Each is one pass, so a member is never scanned again.
import { own, type ValueMap } from "@stackloom/core";
import type { Bindings } from "./position.ts";

const PLACEHOLDER = /([$&])\{([^{}]*)\}/g;

function fill(text: string, memberOf: (identifier: string) => string | undefined): string {
  return text.replace(PLACEHOLDER, (all, sign: string, identifier: string) => {
    const member = memberOf(identifier);
    return (sign === "&" ? member?.replace(/[^A-Za-z0-9]/g, "") : member) ?? all;
  });
}

/** A key or a plain string, with `${Id}` as the member and `&{Id}` as its letters and digits. */
export function fillText(text: string, bindings: Bindings): string {
  return bindings.size === 0 ? text : fill(text, (identifier) => bindings.get(identifier));
}

/** The text of `Fn::Sub`, where a variable hides an identifier and a member has to stay literal. */
export function fillSubText(text: string, variables: ValueMap, bindings: Bindings): string {
  return fill(text, (written) => {
    const identifier = written.trim();
    return own(variables, identifier) === undefined ? bindings.get(identifier)?.replaceAll("${", "${!") : undefined;
  });
}

/** The most that filling can add to a text, so that the limit is met before the memory is spent. */
export function mostAdded(text: string, bindings: Bindings): number {
  let added = 0;
  if (bindings.size > 0) {
    for (const [, , identifier = ""] of text.matchAll(PLACEHOLDER))
      added += bindings.get(identifier.trim())?.length ?? 0;
  }
  return added;
}
