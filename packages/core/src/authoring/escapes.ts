import { isMap, put } from "../model/document.ts";
import { parseNumber } from "../model/exact-number.ts";
import { CallSite } from "./call-site.ts";
import { Intake } from "./intake.ts";
import { type Origin, originOf, standIn, withOrigin } from "./origin.ts";
import type { Expr, Opaque, Test } from "./types.ts";

/**
 * Passes a value through the types and the schema checks, for what is newer than stackloom's resource data. References
 * inside it are still checked. Spread a map to add properties that the type does not list.
 *
 * @example
 * Bucket({ AccessControl: unchecked("NewSetting"), ...unchecked({ NewProperty: true }) })
 */
export function unchecked(value: { readonly [key: string]: unknown }): Opaque & Expr<never, never> & Test<never>;
export function unchecked(value: unknown): never;
export function unchecked(value: unknown): unknown {
  const whole = uncheckedStandIn(value);
  if (!isMap(value) || originOf(value)) return whole;
  // Spreading keeps only the entries, so each of them is marked as well.
  const entries: Record<string, object> = {};
  for (const [key, item] of Object.entries(value)) if (item !== undefined) put(entries, key, uncheckedStandIn(item));
  return withOrigin(entries, originOf(whole) as Origin);
}

function uncheckedStandIn(value: unknown): object {
  const intake = new Intake(unchecked).remark({ kind: "unchecked" });
  return standIn(intake.copy(value), intake);
}

/**
 * A number that keeps its spelling, for the two kinds that JavaScript would change: whole numbers with a decimal point,
 * and integers past 2^53.
 *
 * @example
 * DBInstance({ EngineVersion: exactNumber("8.0") })
 * // EngineVersion: 8.0
 */
export function exactNumber(text: `${number}`): number {
  if (typeof text !== "string" || !/^-?\d+(\.\d+)?([eE][-+]?\d+)?$/.test(text)) {
    throw new CallSite(exactNumber).error(`exactNumber takes a decimal number in quotes, such as "8.0".`);
  }
  const number = parseNumber(text);
  if (String(number) === text) return number as number;
  throw new CallSite(exactNumber).error(
    `CloudFormation reads the number ${text} as ${number}. To keep the spelling, pass the string "${text}".`,
  );
}
