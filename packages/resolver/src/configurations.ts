import {
  asMap,
  type Context,
  childPath,
  diagnoseAll,
  type Finding,
  type Input,
  lookUp,
  TemplateError,
  toSource,
  type Value,
} from "@stackloom/core";
import { Evaluator } from "./evaluate/evaluator.ts";
import { bindParameters } from "./parameters/bind.ts";
import { declaredParameters } from "./parameters/declared-parameter.ts";
import { resolveRule } from "./sections.ts";

/** A context whose parameters are plain text, so that a test can read them. */
export type Configuration = Context & { readonly parameters: { readonly [name: string]: string } };

/**
 * Every combination of `AllowedValues` that the Rules permit, each as a context. Parameters that `context` supplies keep
 * that value. A rule that depends on something unknown, such as a free parameter without a value, permits them all.
 *
 * @throws TemplateError where no combination is permitted, since a test that loops over none would pass.
 * @example
 * for (const context of configurations(template, { region: "eu-west-1" })) {
 *   expect(resolveStack(template, context).has("Logs")).toBe(true);
 * }
 */
export function* configurations(input: Input, context: Context = {}): Generator<Configuration, void, undefined> {
  const source = toSource(input);
  const { document } = source;
  const parameters = declaredParameters(document);
  const chosen = new Map<string, string>();
  // A name that the template lacks is passed on, so that resolving reports it.
  for (const name of typeof context.parameters === "object" ? Object.keys(context.parameters) : parameters.keys()) {
    const supplied = lookUp(context.parameters, name);
    if (supplied !== undefined) chosen.set(name, [supplied].flat().join(","));
  }
  const varying = [...parameters.values()].filter(({ name, allowedValues }) => allowedValues && !chosen.has(name));

  const broken = new Map<string, Finding>();
  let found = 0;

  function isPermitted(undecided: number): boolean {
    const { values } = bindParameters(parameters, { ...context, parameters: (name) => chosen.get(name) });
    const open = new Set(varying.slice(undecided).map(({ name }) => name));
    const parameterValue = (name: string): Value | undefined => (open.has(name) ? undefined : values.get(name));
    const evaluator = new Evaluator({ document, parameters, context, parameterValue });
    for (const [name, rule] of Object.entries(asMap(document.Rules)))
      resolveRule(asMap(rule), name, childPath("/Rules", name), evaluator);
    const violations = evaluator.faults.filter(({ code }) => code === "rule-violated");
    for (const violation of violations) broken.set(violation.path, violation);
    return violations.length === 0;
  }

  function* from(index: number): Generator<Configuration, void, undefined> {
    if (document.Rules !== undefined && !isPermitted(index)) return;
    const parameter = varying[index];
    if (!parameter) {
      found++;
      return yield { ...context, parameters: Object.fromEntries(chosen) };
    }
    for (const value of parameter.allowedValues ?? []) {
      chosen.set(parameter.name, value);
      if (parameter.violation(value) === undefined) yield* from(index + 1);
    }
    chosen.delete(parameter.name);
  }

  yield* from(0);
  if (found > 0) return;
  const message = "No combination of parameter values satisfies the constraints and the Rules";
  const none: Finding = { code: "unsatisfiable-rules", path: broken.size > 0 ? "/Rules" : "/Parameters", message };
  throw new TemplateError(diagnoseAll([none, ...broken.values()], source));
}
