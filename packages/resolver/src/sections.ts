// Evaluates the sections of an expanded document.
import {
  asList,
  asMap,
  childPath,
  type Document,
  FOR_EACH,
  isGenerator,
  isMap,
  own,
  type Path,
  put,
  type Value,
  type ValueMap,
} from "@stackloom/core";
import { fillDynamicReferences } from "./evaluate/dynamic-references.ts";
import type { Evaluator } from "./evaluate/evaluator.ts";
import { checkOutput, checkResource, type ResolvedCheck } from "./resolved-checks.ts";

type EntryResolver = (body: Value, logicalId: string, path: Path, evaluator: Evaluator) => Value | undefined;

/** The sections that hold something to evaluate. */
const ENTRY_RESOLVERS: Readonly<Record<string, EntryResolver>> = {
  Rules: (body, logicalId, path, evaluator) => resolveRule(asMap(body), logicalId, path, evaluator),
  Conditions: (_, logicalId, __, evaluator) => evaluator.condition(logicalId),
  Globals: (body, _, path, evaluator) => deployedValue(body, path, evaluator),
  Hooks: (body, _, path, evaluator) => deployedValue(body, path, evaluator),
  Resources: (body, _, path, evaluator) => resolveConditional(body, path, evaluator, checkResource),
  Outputs(body, _, path, evaluator) {
    const output = resolveConditional(body, path, evaluator, checkOutput);
    // An output whose value is AWS::NoValue has nothing to say.
    return isMap(output) && "Value" in asMap(body) && !("Value" in output) ? undefined : output;
  },
};

export function resolveSectionOf(document: Document, section: string, evaluator: Evaluator): Value | undefined {
  const entries = document[section];
  const resolveEntry = own(ENTRY_RESOLVERS, section);
  if (!resolveEntry || !isMap(entries)) return entries;
  const resolved: Record<string, Value> = {};
  for (const [logicalId, body] of Object.entries(entries)) {
    const path = childPath(`/${section}`, logicalId);
    const result = logicalId.startsWith(FOR_EACH)
      ? evaluator.loop(logicalId, body, path)
      : isGenerator(logicalId)
        ? evaluator.evaluate(body, path)
        : resolveEntry(body, logicalId, path, evaluator);
    if (result !== undefined) put(resolved, logicalId, result);
  }
  return Object.freeze(resolved);
}

/** A value as a resource gets it: evaluated, and then with its dynamic references filled in. */
export function deployedValue(value: Value, path: Path, evaluator: Evaluator): Value | undefined {
  const evaluated = evaluator.evaluate(value, path);
  return evaluated === undefined
    ? evaluated
    : fillDynamicReferences(evaluated, evaluator.environment.context, evaluator);
}

/** A resource or an output: nothing if its condition is false, and without the condition if that is true. */
function resolveConditional(body: Value, path: Path, evaluator: Evaluator, check: ResolvedCheck): Value | undefined {
  if (!isMap(body)) return body;
  const { Condition: written, ...rest } = body;
  const name = written === undefined ? undefined : evaluator.evaluate(written, `${path}/Condition`);
  const holds = typeof name === "string" ? evaluator.condition(name) : name === undefined;
  if (holds === false && typeof name === "string") return undefined;
  const evaluate = (): Value => {
    const resolved = deployedValue(holds === true ? rest : { ...body, Condition: name ?? null }, path, evaluator);
    check(asMap(resolved), body, path, evaluator);
    return resolved ?? null;
  };
  return holds === true ? evaluate() : evaluator.tentatively(evaluate);
}

/** What is left of a rule: the assertions that are broken or not yet decided. */
export function resolveRule(rule: ValueMap, logicalId: string, path: Path, evaluator: Evaluator): Value | undefined {
  const applies = rule.RuleCondition === undefined || evaluator.test(rule.RuleCondition, `${path}/RuleCondition`);
  if (applies === false) return undefined;
  const Assertions = asList(rule.Assertions).flatMap((written, index) => {
    const assertion = asMap(written);
    const inner = `${path}/Assertions/${index}`;
    const result = evaluator.test(assertion.Assert ?? null, `${inner}/Assert`);
    if (result === false && applies === true) {
      const reason = typeof assertion.AssertDescription === "string" ? `: ${assertion.AssertDescription.trim()}` : "";
      evaluator.faults.push({
        code: "rule-violated",
        path: inner,
        message: `The parameters break the rule ${logicalId}${reason}`,
      });
      return [written];
    }
    return result === true ? [] : [Object.freeze({ ...assertion, Assert: result })];
  });
  if (Assertions.length === 0) return undefined;
  return Object.freeze({ ...(applies !== true && { RuleCondition: applies }), Assertions: Object.freeze(Assertions) });
}
