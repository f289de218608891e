// Fn::ForEach.
import {
  asMap,
  FOR_EACH,
  isList,
  isMap,
  LANGUAGE_EXTENSIONS,
  own,
  transformNames,
  type Value,
  type ValueMap,
} from "@stackloom/core";
import { textsOf } from "../evaluate/handler.ts";
import type { Expander } from "./expander.ts";
import { below, enter, type Position } from "./position.ts";

const MAX_NESTED_LOOPS = 5;

/**
 * The entries that each round of a loop adds to the map at `outer`, or nothing if the loop has to stay. The survey
 * reports one that is malformed.
 */
export function expandLoop(
  expander: Expander,
  key: string,
  operand: Value,
  outer: Position,
  at: Position,
): ValueMap[] | undefined {
  const [identifier, written = null, fragment, extra] = isList(operand) ? operand : [];
  const isEnabled = transformNames(expander.document).includes(LANGUAGE_EXTENSIONS);
  if (!isEnabled || typeof identifier !== "string" || !isMap(fragment) || extra !== undefined) return undefined;
  const refuse = (message: string): undefined => expander.fail(at, "invalid-function", message);
  if (expander.environment.parameters.has(identifier))
    return refuse(`The identifier ${identifier} of ${key} is also the name of a parameter`);
  if (outer.bindings.has(identifier)) return refuse(`The identifier ${identifier} of ${key} is that of an outer loop`);
  if (outer.bindings.size >= MAX_NESTED_LOOPS)
    return refuse(`Fn::ForEach nests at most five deep, and ${key} is the sixth`);
  const name = key.slice(FOR_EACH.length);
  if (own(asMap(expander.document.Resources), name) !== undefined)
    expander.fail(at, "duplicate-logical-id", `The loop ${key} has the name of a resource`);

  const collection = expander.visit(written, enter(at, 1));
  const members = textsOf(expander.evaluate(collection));
  if (!members) return undefined;
  expander.consumed.add(collection);
  if ((expander.loops.get(name) ?? at.written.path) !== at.written.path)
    expander.fail(at, "duplicate-logical-id", `${key} has the name of another loop, and each needs its own`);
  expander.loops.set(name, at.written.path);
  const body: Position = { ...outer, written: below(at.written, 2), isGenerated: true, isMoved: true };
  return members.map((member) =>
    asMap(expander.visit(fragment, { ...body, bindings: new Map(outer.bindings).set(identifier, member) })),
  );
}
