import {
  asMap,
  type Context,
  callName,
  childPath,
  type Diagnostic,
  declarationAt,
  diagnoseAll,
  type Finding,
  findCycles,
  type Input,
  isError,
  isGenerator,
  isMap,
  isWithin,
  own,
  type Path,
  type Source,
  TemplateError,
  toSource,
  type Value,
  valueAt,
} from "@stackloom/core";
import { Evaluator, type FunctionHandler } from "./evaluate/evaluator.ts";
import { type Expansion, expand } from "./expand/expand.ts";
import type { ExpansionOptions } from "./expand/options.ts";
import { bindParameters } from "./parameters/bind.ts";
import { declaredParameters } from "./parameters/declared-parameter.ts";
import { withPlaceholders } from "./placeholders.ts";
import { duplicateExports } from "./resolved-checks.ts";
import { resolveSectionOf } from "./sections.ts";
import { allowingForMacros, surveyDocument } from "./survey/document.ts";
import { orderingReferences } from "./survey/ordering.ts";
import { type Guard, guardOf, type Survey, type SurveyFinding } from "./survey/survey.ts";
import { findUnknownParameters, findUnknowns } from "./unknowns.ts";

export interface ResolveOptions extends ExpansionOptions {
  /** Makes it an error that the context leaves a value unknown. */
  readonly strict?: boolean | undefined;
  /** Writes marked text, such as `<Jobs.Arn>`, for what the context leaves unknown. */
  readonly placeholders?: boolean | undefined;
  /** Returns errors in place of throwing them. A value that fails stays as it is written, and the rest resolves. */
  readonly ignoreErrors?: boolean | undefined;
  /** Handlers of functions, by name: new ones such as `Fn::Upper`, or replacements for the built-in ones. */
  readonly functions?: { readonly [name: string]: FunctionHandler } | undefined;
}

/** The reader only warns of an unquoted account id as a key, because synth quotes it. The service refuses it as it is. */
function numericMappingKeys({ document, findings = [] }: Source): Finding[] {
  return findings
    .filter(
      ({ code, path }) => code === "ambiguous-scalar" && isWithin(path, "/Mappings") && isMap(valueAt(document, path)),
    )
    .map((finding) => ({ ...finding, severity: "error" }));
}

function pathsAbove(path: Path): Path[] {
  return path === "" ? [] : [path, ...pathsAbove(path.slice(0, path.lastIndexOf("/")))];
}

/** One template in one context: bound, expanded and surveyed, and ready to have its parts evaluated. */
export class Deployment {
  readonly expansion: Expansion;
  readonly survey: Survey;
  readonly evaluator: Evaluator;
  readonly #options: ResolveOptions;
  readonly #faults: Finding[];
  readonly #unknowns: Finding[];

  constructor(input: Input, context: Context, options: ResolveOptions) {
    const source = toSource(input);
    const { functions } = options;
    for (const name of Object.keys(functions ?? {})) {
      if (callName({ [name]: "" }) === undefined)
        throw new TypeError(`The name of a function is Ref or starts with "Fn::". Write Fn::${name}.`);
    }
    let parameters = declaredParameters(source.document);
    let binding = bindParameters(parameters, context);
    const parameterValue = (name: string): Value | undefined => binding.values.get(name);
    this.expansion = expand(source, { parameters, context, parameterValue, functions }, options);

    const { document } = this.expansion;
    this.survey = surveyDocument(document, Object.keys(functions ?? {}));
    const { names, malformed } = this.survey;
    parameters = names.parameters;
    if (document.Parameters !== source.document.Parameters) binding = bindParameters(parameters, context);
    const mayBeGenerated = names.mayBeGenerated.bind(names);
    this.evaluator = new Evaluator({
      document,
      parameters,
      context,
      parameterValue,
      functions,
      malformed,
      mayBeGenerated,
    });
    // The service evaluates every condition, whether or not anything uses it.
    for (const name of Object.keys(asMap(document.Conditions))) if (!isGenerator(name)) this.evaluator.condition(name);

    this.#options = options;
    this.#faults = [...numericMappingKeys(source), ...binding.faults, ...this.expansion.faults];
    this.#unknowns = options.strict ? findUnknownParameters(parameters, binding.values) : [];
  }

  section(name: string): Value | undefined {
    const resolved = resolveSectionOf(this.expansion.document, name, this.evaluator);
    if (resolved === undefined || name === "Metadata" || name === "Parameters") return resolved;
    if (name === "Outputs") for (const fault of duplicateExports(resolved)) this.#faults.push(fault);
    return this.settle(resolved, `/${name}`, /^(Resources|Outputs|Globals|Hooks)$/.test(name));
  }

  /** Applies `strict` or `placeholders` to a result. `isDeployed` is for values, as against conditions and tables. */
  settle(resolved: Value, path: Path, isDeployed: boolean): Value {
    if (this.#options.strict) findUnknowns(resolved, path, isDeployed, this.evaluator, this.#unknowns);
    return this.#options.placeholders && isDeployed ? withPlaceholders(resolved, this.evaluator) : resolved;
  }

  /** The diagnostics of the run, of the template's own faults only those within `scope`. Throws if one is an error. */
  finish(scope: Path | undefined, more: readonly SurveyFinding[] = []): Diagnostic[] {
    const surveyed = [...this.survey.findings, ...this.#cycles()].filter(
      ({ path }) => scope !== undefined && isWithin(path, scope),
    );
    const counted = [...surveyed, ...more].filter((finding) => this.#counts(finding));
    // A value of the wrong kind in a branch is found by the survey, and again where the branch ends up.
    const explained = new Set(
      counted.flatMap(({ code, path }) => (/^(wrong-type|null-value)$/.test(code) ? pathsAbove(path) : [])),
    );
    const evaluated = this.evaluator.faults.filter(({ code, path }) => code !== "wrong-type" || !explained.has(path));
    const findings = [...counted, ...evaluated].map((finding) => allowingForMacros(finding, this.survey.names));
    // What has failed is unknown as a matter of course.
    const unknowns = [...this.#faults, ...findings].some(isError) ? [] : this.#unknowns;
    const distinct = new Map(
      [...this.#faults, ...findings, ...unknowns].map((finding) => [`${finding.path} ${finding.message}`, finding]),
    );
    const diagnostics = diagnoseAll([...distinct.values()], this.expansion);
    if (!this.#options.ignoreErrors && diagnostics.some(isError)) throw new TemplateError(diagnostics);
    return diagnostics;
  }

  #holds(guard: Guard | undefined): boolean {
    return (
      guard === undefined || (this.evaluator.condition(guard.condition) === guard.holds && this.#holds(guard.outer))
    );
  }

  /** The references of a resource or an output that is switched off go unchecked. */
  #counts({ code, path, guard }: SurveyFinding): boolean {
    const place = code === "undeclared-name" ? declarationAt(path) : undefined;
    const owner = place && this.survey.names.in(place.section).get(place.logicalId);
    const condition = owner && place.section !== "Conditions" ? guardOf(owner)?.condition : undefined;
    return this.#holds(guard) && (condition === undefined || this.evaluator.condition(condition) !== false);
  }

  #cycles(): SurveyFinding[] {
    const needs = new Map<string, string[]>();
    for (const { owner, target, guard } of orderingReferences(this.survey)) {
      if (!this.#holds(guard)) continue;
      if (!needs.get(owner.logicalId)?.push(target)) needs.set(owner.logicalId, [target]);
    }
    return findCycles(needs.keys(), (name) => needs.get(name) ?? []).map((cycle) => ({
      code: "dependency-cycle",
      path: childPath("/Resources", cycle[0] as string),
      message: `These resources depend on each other: ${cycle.join(" -> ")}`,
    }));
  }

  /** Resources with those that are switched off but still named under an undecided condition, so that it stays whole. */
  withStillNamed(resources: Value | undefined): Value | undefined {
    if (!isMap(resources) || this.evaluator.stillNamed.size === 0) return resources;
    const stubs = [...this.evaluator.stillNamed].map((logicalId) => {
      const { Type = null, Condition = null } = asMap(own(asMap(this.expansion.document.Resources), logicalId));
      return [logicalId, Object.freeze({ Type, Condition })];
    });
    return Object.freeze({ ...resources, ...Object.fromEntries(stubs) });
  }
}
