import {
  asMap,
  type Context,
  callName,
  childPath,
  type Document,
  describeValue,
  type Finding,
  FOR_EACH,
  INTRINSICS,
  type IntrinsicName,
  isIntrinsic,
  isList,
  isMap,
  isScalar,
  type Operand,
  operandList,
  operandOf,
  own,
  type Path,
  put,
  testName,
  type Value,
  type ValueMap,
} from "@stackloom/core";
import { type DeclaredParameters, MASK } from "../parameters/declared-parameter.ts";
import { inEvaluationOrder } from "./condition-order.ts";
import { requireJson } from "./custom-results.ts";
import { Fault, UNKNOWN } from "./fault.ts";
import { isUnknown, NO_VALUE, textOf } from "./handler.ts";
import { HANDLERS } from "./handlers.ts";

/**
 * Evaluates a function in place of stackloom's own handler. It gets the operand as written. Returning `undefined` removes
 * the value, as `AWS::NoValue` does; throwing reports an error at the call.
 */
export type FunctionHandler = (
  operand: Value,
  call: {
    /** Resolves any part of the operand. */
    evaluate(value: Value): Value | undefined;
    /** What the call yields without this handler. One that stackloom does not know stays, with its operand resolved. */
    fallback(): Value | undefined;
    readonly context: Context;
    readonly path: Path;
  },
) => Value | undefined;

/** What an evaluation may ask. Whatever is answered with `undefined` stays unknown. */
export interface Environment {
  readonly document: Document;
  readonly parameters: DeclaredParameters;
  readonly context: Context;
  parameterValue(name: string): Value | undefined;
  /** Decides conditions in place of their definitions. */
  conditionValue?(name: string): boolean | undefined;
  /** Whether a transform could supply a resource or a mapping that is not declared. */
  mayBeGenerated?(section: "Resources" | "Mappings", name: string): boolean;
  /** Calls that have been reported as malformed. They stay as they are written. */
  readonly malformed?: ReadonlySet<Value>;
  readonly functions?: { readonly [name: string]: FunctionHandler } | undefined;
}

/**
 * Evaluates values as far as its environment allows. `undefined` is `AWS::NoValue`. A call that fails is recorded in
 * `faults` and stays as it is written, so one run finds them all.
 */
export class Evaluator {
  readonly environment: Environment;
  readonly faults: Finding[] = [];
  /** Where each call that remains in a result was written. */
  readonly remaining: Map<Value, Path> = new Map();
  /** The calls that have failed, and so stay as they are written. */
  readonly failed: Set<Value> = new Set();
  /** Resources that are switched off, and yet named under a condition that is not decided. */
  readonly stillNamed: Set<string> = new Set();
  readonly #conditions = new Map<string, Value>();
  /** How many undecided conditions stand between here and the declaration. A fault under one may never happen. */
  #doubt = 0;
  #secretsRead = 0;
  /** The innermost call: its operands as they are written, and how many secrets had been read before it. */
  #current: { readonly given: readonly Value[]; readonly secretsRead: number } = { given: [], secretsRead: 0 };

  constructor(environment: Environment) {
    this.environment = environment;
  }

  evaluate(value: Value, path: Path): Value | undefined {
    if (isList(value)) {
      const items = value.map((item, index) => this.evaluate(item, childPath(path, index)));
      return Object.freeze(items.filter((item) => item !== undefined));
    }
    if (!isMap(value)) return value;
    const name = callName(value);
    if (name !== undefined && !name.startsWith(FOR_EACH)) return this.#call(name, value, path);
    const entries: Record<string, Value> = {};
    for (const [key, item] of Object.entries(value)) {
      const inner = childPath(path, key);
      const result = key.startsWith(FOR_EACH) ? this.loop(key, item, inner) : this.evaluate(item, inner);
      if (result !== undefined) put(entries, key, result);
    }
    return Object.freeze(entries);
  }

  /** The operand of an `Fn::ForEach` that could not be expanded. Its fragment may be copied any number of times, or never. */
  loop(key: string, operand: Value, path: Path): Value {
    if (!isList(operand)) return operand;
    const parts = operand.map((part, index) => {
      const evaluate = (): Value => this.evaluate(part, childPath(path, index)) ?? NO_VALUE;
      return index === 1 ? evaluate() : this.tentatively(evaluate);
    });
    // The survey has seen to a collection that is written out.
    if (isUnknown(operand[1]) && isScalar(parts[1]))
      this.record(new Fault("wrong-type", `${key} takes a list, not a string`), childPath(path, 1));
    return Object.freeze(parts);
  }

  /** Evaluates a condition expression: to a boolean, or to what is left of it. */
  test(value: Value, path: Path): Value {
    // A reference to a condition is data to `evaluate`, also where a branch of Fn::If yields it.
    const found = testName(value) === "Condition" ? value : this.evaluate(value, path);
    const result = testName(found) === "Condition" ? this.#call("Condition", found as ValueMap, path) : found;
    if (typeof result === "boolean" || testName(result) !== undefined) return result as Value;
    if (result === "true" || result === "false") return result === "true";
    if (operandOf(value, "Ref") === undefined && isUnknown(value))
      this.record(
        new Fault("wrong-type", `${callName(value)} must yield true or false where a condition is wanted`),
        path,
      );
    return value;
  }

  /** A declared condition: a boolean, or what is left of its definition. */
  condition(name: string): Value {
    const pending = { Condition: name };
    if (this.environment.conditionValue) return this.environment.conditionValue(name) ?? pending;
    if (!this.#conditions.has(name)) this.#define(name);
    return this.#conditions.get(name) ?? pending;
  }

  #define(wanted: string): void {
    const definitions = asMap(this.environment.document.Conditions);
    const names = inEvaluationOrder(wanted, definitions, (name) => this.#conditions.has(name));
    // All are entered first, so that a cycle ends as an undecided condition.
    for (const name of names) this.#conditions.set(name, { Condition: name });
    const doubt = this.#doubt;
    this.#doubt = 0;
    for (const name of names) {
      const definition = own(definitions, name);
      if (definition !== undefined) this.#conditions.set(name, this.test(definition, childPath("/Conditions", name)));
    }
    this.#doubt = doubt;
  }

  /** Runs an evaluation whose result counts only if an undecided condition goes its way. */
  tentatively<T>(evaluation: () => T): T {
    this.#doubt++;
    const result = evaluation();
    this.#doubt--;
    return result;
  }

  get isTentative(): boolean {
    return this.#doubt > 0;
  }

  parameter(name: string): Value | undefined {
    if (this.environment.parameters.get(name)?.isSecret) this.#secretsRead++;
    return this.environment.parameterValue(name);
  }

  /** Whether a NoEcho parameter went into the operands of the current call. */
  get handlesSecret(): boolean {
    return this.#secretsRead > this.#current.secretsRead;
  }

  /** An operand of the current call, fit for a message. */
  show(value: Value | undefined): string {
    const isWrittenOut = this.#current.given.some((operand) => textOf(operand) === textOf(value));
    return this.handlesSecret && isScalar(value) && !isWrittenOut ? MASK : describeValue(value);
  }

  /** The fault of referring to a resource, if its condition is false. */
  absenceOf(via: string, logicalId: string): Fault | undefined {
    const { document, conditionValue } = this.environment;
    const condition = asMap(own(asMap(document.Resources), logicalId)).Condition;
    // Whoever decides the conditions also sees to the resources that they switch off.
    if (typeof condition !== "string" || conditionValue || this.condition(condition) !== false) return undefined;
    if (this.isTentative) this.stillNamed.add(logicalId);
    const message = `${via} refers to ${logicalId}, which does not exist because ${condition} is false`;
    return new Fault("absent-resource", message, `Guard the reference with the condition ${condition}.`);
  }

  /** Records a fault, unless it stands under an undecided condition. */
  record({ code, message, hint, severity }: Fault, path: Path): void {
    if (!this.isTentative) this.faults.push({ code, message, hint, path, ...(severity !== "error" && { severity }) });
  }

  /** Notes a call that stays in the result. */
  remain(name: string, operand: Value, path: Path): Value {
    const call = Object.freeze({ [name]: operand });
    this.remaining.set(call, path);
    return call;
  }

  #call(name: string, call: ValueMap, path: Path): Value | undefined {
    if (this.environment.malformed?.has(call)) return this.#fail(call);
    const custom = own(this.environment.functions, name);
    return custom ? this.#callCustom(custom, name, call, path) : this.#callBuiltIn(name, call, path);
  }

  #fail(call: ValueMap): Value {
    this.failed.add(call);
    return call;
  }

  #callBuiltIn(name: string, call: ValueMap, path: Path): Value | undefined {
    const written = call[name] as Value;
    const inner = childPath(path, name);
    if (!isIntrinsic(name)) return this.remain(name, this.evaluate(written, inner) ?? NO_VALUE, path);

    const { operands: kinds, fewest } = INTRINSICS[name];
    const standsAlone = typeof kinds === "string";
    const given = operandList(name, written);
    // The survey reports these, but the collection of a loop is evaluated before it runs.
    const needed = standsAlone || kinds[0] === "test" ? 0 : (fewest ?? kinds.length);
    if (!given || given.length < needed) return this.#fail(call);
    const outer = this.#current;
    this.#current = { given, secretsRead: this.#secretsRead };
    const operands = given.map((operand, index) =>
      standsAlone
        ? this.#operand(kinds, operand, inner)
        : this.#operand(kinds[index], operand, childPath(inner, index)),
    );
    const leftOver = (): Value => {
      const kept = operands.map((operand) => operand ?? NO_VALUE);
      return this.remain(name, standsAlone ? (kept[0] as Value) : Object.freeze(kept), path);
    };
    try {
      for (const [index, operand] of operands.entries())
        this.#require(name, standsAlone ? kinds : kinds[index], operand);
      const result = HANDLERS[name](operands, this, path);
      return result === UNKNOWN ? leftOver() : result;
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      this.record(fault, path);
      return this.isTentative || fault.severity !== "error" ? leftOver() : this.#fail(call);
    } finally {
      this.#current = outer;
    }
  }

  /** Branches and maps are left to the handler, which may need only a part of them. */
  #operand(kind: Operand | undefined, operand: Value, path: Path): Value | undefined {
    if (kind === "result" || kind === "map") return operand;
    if (kind === "test") return this.test(operand, path);
    const value = this.evaluate(operand, path);
    // Templates that AWS publishes pass the attribute of a single id where a list is documented.
    return kind === "scalars" && isScalar(value) && callName(operand) === "Fn::ValueOf" ? [value] : value;
  }

  #require(name: IntrinsicName, kind: Operand | undefined, operand: Value | undefined): void {
    // Only the name of a condition can be left to compute.
    if (isUnknown(operand) && (kind !== "literal" || name === "Fn::If" || name === "Condition")) return;
    const refuse = (wanted: string, found: Value | undefined): Fault =>
      new Fault("wrong-type", `${name} takes ${wanted} here, not ${this.show(found)}`);
    if (kind === "literal" && !isScalar(operand)) throw refuse("literal text", operand);
    if (kind === "scalar" && !isScalar(operand) && !(operand === undefined && name === "Fn::Equals"))
      throw refuse("a string", operand);
    if (kind !== "list" && kind !== "scalars") return;
    if (!isList(operand)) throw refuse("a list", operand);
    for (const member of kind === "scalars" ? operand : []) {
      if (!isScalar(member) && !isUnknown(member)) throw refuse("strings as the members of its list", member);
    }
  }

  #callCustom(handler: FunctionHandler, name: string, call: ValueMap, path: Path): Value | undefined {
    const evaluate = (value: Value): Value | undefined => this.evaluate(value, childPath(path, name));
    const fallback = (): Value | undefined => this.#callBuiltIn(name, call, path);
    try {
      const result = handler(call[name] as Value, { evaluate, fallback, context: this.environment.context, path });
      return result === undefined ? result : requireJson(result);
    } catch (error) {
      const message = `${name} failed: ${error instanceof Error ? error.message : error}`;
      this.record(new Fault("invalid-function", message), path);
      return this.#fail(call);
    }
  }
}
