import { type Document, isScalar, own, type Value, type ValueMap } from "@stackloom/core";
import { type DeclaredParameter, type DeclaredParameters, declaredParameters, Evaluator } from "@stackloom/resolver";
import { type Pattern, patternOf } from "./name-pattern.ts";

/** Beyond this many combinations of allowed values and conditions, a name's holes are left open. */
const MAX_CHOICES = 64;

/** What the name of an export or an import can be. */
export interface Name {
  /** With a hole for each parameter. */
  readonly written: Pattern;
  /** With the parameters' defaults, and the stack's own name. */
  readonly usual: Pattern;
  /** One for each combination of the allowed values and the conditions that go into it. */
  readonly choices: readonly Pattern[];
}

/** The parent of a nested stack, and the values that it passes. */
interface Nesting {
  readonly parent: Scope;
  readonly passed: ValueMap;
}

/** Answers what a deployment would. What it leaves `undefined` becomes a hole. */
interface Assumptions {
  readonly stackName?: string;
  parameter(declared: DeclaredParameter, scope: Scope): string | undefined;
  condition?(name: string, scope: Scope): boolean | undefined;
}

/** A stack, or one of its nested stacks, in which names are worked out. */
export class Scope {
  readonly #stackName: string;
  readonly #document: Document;
  readonly #parameters: DeclaredParameters;
  readonly #nesting: Nesting | undefined;
  /** Tells this scope's parameters and conditions from those of its parents. */
  readonly #depth: number;

  constructor(stackName: string, document: Document, nesting?: Nesting) {
    this.#stackName = stackName;
    this.#document = document;
    this.#parameters = declaredParameters(document);
    this.#nesting = nesting;
    this.#depth = nesting ? nesting.parent.#depth + 1 : 0;
  }

  nameOf(value: Value): Name {
    if (isScalar(value)) return { written: String(value), usual: String(value), choices: [String(value)] };
    const written = this.#pattern(value, { parameter: () => undefined });
    const usual = this.#pattern(value, { stackName: this.#stackName, parameter: (declared) => declared.default });
    return { written, usual, choices: this.#choices(value) ?? [written] };
  }

  /** Evaluates the value again for each answer to the first question that it asks and that has not been answered. */
  #choices(value: Value): Pattern[] | undefined {
    const patterns = new Set<Pattern>();
    const trials = [new Map<string, string>()];
    for (const answers of trials) {
      let open: { key: string; options: readonly string[] } | undefined;
      const ask = (key: string, options: readonly string[] | undefined): string | undefined => {
        if (options && !answers.has(key)) open ??= { key, options };
        return answers.get(key);
      };
      const pattern = this.#pattern(value, {
        parameter: ({ name, domain }, scope) => ask(`parameter ${scope.#depth} ${name}`, domain),
        condition: (name, scope) => ask(`condition ${scope.#depth} ${name}`, ["true", "false"]) === "true",
      });
      if (!open) patterns.add(pattern);
      else if (trials.length + open.options.length > 2 * MAX_CHOICES) return undefined;
      else for (const option of open.options) trials.push(new Map(answers).set(open.key, option));
    }
    return [...patterns];
  }

  #pattern(value: Value, assumptions: Assumptions): Pattern {
    const { stackName } = assumptions;
    const evaluator = new Evaluator({
      document: this.#document,
      parameters: this.#parameters,
      // CloudFormation makes up the name of a nested stack.
      context: stackName === undefined || this.#nesting ? {} : { stackName },
      parameterValue: (name) => this.#parameterValue(this.#parameters.get(name), assumptions),
      conditionValue: (name) => assumptions.condition?.(name, this),
    });
    return patternOf(evaluator.evaluate(value, ""));
  }

  #parameterValue(declared: DeclaredParameter | undefined, assumptions: Assumptions): Value | undefined {
    if (!declared || declared.isSecret || declared.isStored || declared.isList) return undefined;
    if (!this.#nesting) return assumptions.parameter(declared, this);
    const passed = own(this.#nesting.passed, declared.name);
    if (passed === undefined) return declared.default;
    const pattern = this.#nesting.parent.#pattern(passed, assumptions);
    return pattern.includes("${") ? { "Fn::Sub": pattern } : pattern;
  }
}
