import { distance } from "fastest-levenshtein";
import { isList, isMap, type Value } from "./document.ts";
import { callName } from "./intrinsics.ts";

/** The candidate that `name` is most likely a misspelling of. */
export function closest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase();
  let best: string | undefined;
  const letters = (text: string): string => [...text].sort().join("");
  // A swap of two letters counts as two edits, so short names get two as well. With three letters, only for a swap.
  let least = Math.max(Math.min(2, name.length - 2), Math.floor(name.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= least) continue;
    const other = candidate.toLowerCase();
    const isSwap = wanted.length === 3 && other !== wanted && letters(other) === letters(wanted);
    const edits = isSwap ? 1 : distance(wanted, other);
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  const match = closest(name, candidates);
  return match === undefined ? undefined : `Did you mean ${match}?`;
}

/** A did-you-mean where one fits, and otherwise the choices. */
export function suggest(name: string, choices: readonly string[]): string | undefined {
  return didYouMean(name, choices) ?? (choices.length > 0 ? `Use ${listOf(choices, "or")}.` : undefined);
}

/** `a, b and c`, cut short after a dozen. */
export function listOf(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  const shown = items.length > 13 ? [...items.slice(0, 12), `${items.length - 12} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

export function countOf(count: number, noun: string): string {
  // toLocaleString would take 20 ms to load its data.
  return `${String(count).replace(/(?<!\..*)\B(?=(\d{3})+\b)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A value in a few words: a scalar as it is written, and anything else by its kind. */
export function describeValue(value: Value | undefined): string {
  if (value === undefined) return "AWS::NoValue";
  if (isList(value)) return "a list";
  if (isMap(value)) return callName(value) ?? "a map";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 80 ? `${value.slice(0, 77)}...` : value);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what this is about
const UNPRINTABLE = /[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** One line of text, with whatever could steer a terminal or reorder the line spelled as a JSON escape. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** How to get from one kind of value to another, where there is a usual way. */
export function conversionHint(
  found: "scalar" | "list" | "map" | "test",
  wanted: string | undefined,
): string | undefined {
  if (found === "list" && wanted === "scalar") return "Use Fn::Join for all its members, or Fn::Select for one.";
  return found === "scalar" && wanted === "list" ? "Put it in a list, or cut it into one with Fn::Split." : undefined;
}
