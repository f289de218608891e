import {
  childPath,
  describeValue,
  isList,
  isScalar,
  keysOf,
  type Path,
  TRANSFORM,
  type Value,
  type ValueMap,
} from "@stackloom/core";
import { type Fault, flag, scratch } from "../module/scope.ts";
import { callOf } from "../syntax/literals.ts";
import { ANYTHING, alternatives, provides, type Slot, type Wanted } from "../typing/slot.ts";
import { describeWanted, describeYield, literalFits, partlyFits, type Yield, yieldFits } from "../typing/yields.ts";
import { calledAt, expressionOf, malformed } from "./calls.ts";
import type { Expression, Position, Site } from "./expression.ts";
import { writeMap } from "./maps.ts";
import { writeScalar } from "./scalars.ts";

/** Code that gives back `value` and compiles where it stands, with `unchecked` around the least that would not. */
export function writeValue(value: Value, site: Site): string {
  const { slot, scope } = site;
  if (isScalar(value)) {
    if (literalFits(value, slot.shape)) return writeScalar(value, scope);
    return writeUnchecked(value, mismatch(describeValue(value), site), site);
  }
  if (value === null) {
    if (slot.shape === "json" || slot.shape === "anything") return "null";
    return writeUnchecked(value, { code: "null-value", message: `${subjectOf(site.path)} is null` }, site);
  }
  if (isList(value)) return writeBestFit(value, alternatives(slot.shape).filter(takesList), site, writeList);
  const name = calledAt(value, slot);
  if (name === undefined) return writeBestFit(value, mapShapes(value, slot), site, writeMap);
  const expression = expressionOf(value, site);
  if (expression) return writeCall(name, expression, site);
  return slot.shape === "anything" ? writeMap(value, site) : writeUnchecked(value, malformed(name), site);
}

/**
 * The type of a call that needs no `unchecked` around it. The compiler takes an unchecked operand for anything at all, and
 * so picks the first overload of a function, whatever that yields.
 */
export function fittingYield(value: Value | undefined, site: Site): Yield | undefined {
  const expression = expressionOf(value, site);
  if (!expression || misplacement("", expression, site)) return undefined;
  return yieldFits(expression.yields, site.slot.shape) ? expression.yields : undefined;
}

/** The site of an entry or an item. */
export function within({ path, scope }: Position, key: string | number, slot: Slot): Site {
  return { path: childPath(path, key), slot, scope };
}

/** `unchecked(value)`, with the fault that calls for it flagged. */
export function writeUnchecked(value: Value, fault: Fault, site: Position): string {
  flag(fault, site.path, site.scope);
  return callOf(site.scope.names.library("unchecked"), writeValue(value, { ...site, slot: ANYTHING }));
}

/** The name of the property or the function that a path leads to, for messages. */
export function subjectOf(path: Path): string {
  // A branch of Fn::If stands for whatever holds the call.
  const keys = keysOf(path.replace(/(\/Fn::If\/[12])+$/, ""));
  const name = keys.findLast((key) => !/^\d+$/.test(key));
  if (name === keys.at(-1)) return name ?? "The template";
  return `${name?.startsWith("Fn::") ? "An operand" : "An item"} of ${name}`;
}

function mismatch(found: string, { path, slot }: Site): Fault {
  const isChoice = typeof slot.shape === "object" && "enum" in slot.shape;
  return {
    code: isChoice ? "invalid-enum-value" : "wrong-type",
    message: `${subjectOf(path)} must be ${describeWanted(slot.shape)}, not ${found}`,
  };
}

function writeCall(name: string, expression: Expression, site: Site): string {
  const { slot, scope, path } = site;
  const { yields, untyped } = expression;
  let fault = misplacement(name, expression, site);
  if (!fault) {
    if (yieldFits(yields, slot.shape)) return expression.code();
    // A condition or a rule may keep out the values that do not fit, which `validate` works out.
    if (untyped && partlyFits(yields, slot.shape)) return slot.isBranch ? expression.code() : untyped();
    fault = mismatch(describeYield(yields), site);
  }
  flag(fault, path, scope);
  return callOf(scope.names.library("unchecked"), expression.code());
}

function misplacement(name: string, { yields, needs }: Expression, { slot, path }: Site): Fault | undefined {
  if (yields === "no value" && slot.optional !== true) {
    return {
      code: "missing-property",
      message: `${subjectOf(path)} ${slot.isBranch ? "can be" : "is"} AWS::NoValue, but a value is required`,
    };
  }
  const fits =
    needs === "branches"
      ? slot.place === "key" || provides(slot.place, "resources")
      : !needs || provides(slot.place, needs);
  if (fits) return undefined;
  const where = {
    rule: "in a rule",
    condition: "here",
    key: "in a key or an index",
    value: "outside rules",
    anywhere: "",
  };
  return { code: "misplaced-function", message: `This ${name} cannot stand ${where[slot.place]}` };
}

/** Of the members of a union, takes the one that needs the fewest escapes. */
function writeBestFit<V extends Value>(
  value: V,
  shapes: readonly Wanted[],
  site: Site,
  write: (value: V, site: Site) => string,
): string {
  let [best] = shapes;
  if (best === undefined) return writeUnchecked(value, mismatch(describeValue(value), site), site);
  let fewest = shapes.length > 1 ? Number.POSITIVE_INFINITY : 0;
  for (const shape of shapes) {
    if (fewest === 0) break;
    const scope = scratch(site.scope);
    write(value, { path: site.path, slot: { ...site.slot, shape }, scope });
    if (scope.findings.length < fewest) [best, fewest] = [shape, scope.findings.length];
  }
  return write(value, { ...site, slot: { ...site.slot, shape: best } });
}

function takesList(shape: Wanted): boolean {
  return shape === "json" || shape === "anything" || (typeof shape === "object" && "list" in shape);
}

function mapShapes(value: ValueMap, { shape, place }: Slot): readonly Wanted[] {
  const shapes = alternatives(shape).filter((member) =>
    typeof member === "string"
      ? ["json", "anything", "object", "policy"].includes(member)
      : "struct" in member || "map" in member,
  );
  // What a macro makes of a map need not be a map.
  const isMacro = Object.hasOwn(value, TRANSFORM);
  return shapes.length === 0 && isMacro && place !== "rule" ? ["json"] : shapes;
}

function writeList(items: readonly Value[], site: Site): string {
  const { shape, place, schema } = site.slot;
  const itemShape = typeof shape === "object" && "list" in shape ? shape.list : shape;
  const slot: Slot = { shape: itemShape, place, optional: place !== "rule", schema };
  const members = items.map((item, index) => {
    const itemSite = within(site, index, slot);
    return site.scope.comments.above(itemSite.path, writeValue(item, itemSite));
  });
  return `[${members.join(", ")}]`;
}
