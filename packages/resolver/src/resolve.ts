import {
  type Context,
  type Diagnostic,
  type Document,
  type Input,
  type Json,
  put,
  type SECTIONS,
  toValue,
  type Value,
} from "@stackloom/core";
import { Deployment, type ResolveOptions } from "./deployment.ts";
import { deployedValue } from "./sections.ts";
import { positionIn } from "./survey/declarations.ts";
import { standIn } from "./survey/document.ts";
import { surveyValue } from "./survey/expressions.ts";
import { ANYTHING } from "./survey/references.ts";

export interface Resolution {
  readonly document: Document;
  /** Warnings, and with `ignoreErrors` the errors too. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface ValueResolution {
  /** `undefined` for `AWS::NoValue`, and for a section that the template lacks. */
  readonly value: Value | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Evaluates a template as CloudFormation would. Resources and outputs whose condition is false are dropped. What the
 * context leaves unknown stays as an intrinsic function, simplified as far as it can be; nothing is invented.
 *
 * @throws TemplateError where CloudFormation would refuse the template or the parameters.
 * @example
 * const { document } = resolve(template, { parameters: { Env: "prod" }, region: "eu-west-1" });
 */
export function resolve(input: Input, context: Context = {}, options: ResolveOptions = {}): Resolution {
  return resolveDeployment(new Deployment(input, context, options));
}

export function resolveDeployment(deployment: Deployment): Resolution {
  const document: Record<string, Value> = {};
  for (const name of Object.keys(deployment.expansion.document)) put(document, name, deployment.section(name) ?? null);
  if (document.Resources) document.Resources = deployment.withStillNamed(document.Resources) ?? null;
  return { document: Object.freeze(document), diagnostics: deployment.finish("") };
}

/**
 * Evaluates one section. Faults in the other sections are left out, apart from those of parameter values and conditions.
 *
 * @example
 * const { value: outputs } = resolveSection(template, "Outputs", { parameters: { Env: "prod" } });
 */
export function resolveSection(
  input: Input,
  section: (typeof SECTIONS)[number],
  context: Context = {},
  options: ResolveOptions = {},
): ValueResolution {
  const deployment = new Deployment(input, context, options);
  return { value: deployment.section(section), diagnostics: deployment.finish(`/${section}`) };
}

/**
 * Evaluates one value, as if it stood in a property of the template. The paths of its faults start with `/Value`.
 *
 * @example
 * resolveValue(template, joinStr`${env}-logs`, { parameters: { Env: "prod" } }).value; // "prod-logs"
 */
export function resolveValue(
  input: Input,
  value: Json | Value,
  context: Context = {},
  options: ResolveOptions = {},
): ValueResolution {
  const deployment = new Deployment(input, context, options);
  const { survey, evaluator } = deployment;
  const written = toValue(resolveValue, value);
  const path = "/Value";
  const earlier = survey.findings.length;
  surveyValue(survey, written, ANYTHING, path, positionIn(standIn("The value", path), "value"));
  const evaluated = deployedValue(written, path, evaluator);
  const resolved = evaluated === undefined ? evaluated : deployment.settle(evaluated, path, true);
  return { value: resolved, diagnostics: deployment.finish(undefined, survey.findings.slice(earlier)) };
}
