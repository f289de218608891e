import { asList, asMap, isList, isPseudoParameter, isScalar, lookUp, own, type Value } from "@stackloom/core";
import { Evaluator, type FunctionHandler, inEvaluationOrder, isKnown, mayVanish } from "@stackloom/resolver";
import { showValue } from "../report/show-value.ts";
import { Choices, type Subject } from "./choices.ts";
import { Meaning, type Scope } from "./meaning.ts";
import { KEPT_READABLE, passedBy, type Side } from "./side.ts";
import { asking, equate, questionOf, type Term, type Terms, truthOf } from "./term.ts";

/** What the views of one comparison share. */
export interface Shared {
  readonly terms: Terms;
  /** The unknown parameter or pseudo parameter of this name. */
  subject(name: string): Subject;
  view(side: Side, choices: Choices): View;
  /** Counts the evaluation of one condition under some choices against the comparison's budget. */
  noteEvaluation(): void;
}

/** Both sides under the same choices. */
export interface Views {
  readonly old: View;
  readonly new: View;
}

/**
 * One side under some choices. Its values are fit to print: NoEcho parameters and resources stay references in them.
 * Their terms are those of the real values, and so are fit to compare.
 */
export class View implements Scope {
  readonly side: Side;
  readonly choices: Choices;
  readonly terms: Terms;
  readonly mappings: Value | undefined;
  readonly parent: View | undefined;
  readonly #shared: Shared;
  readonly #meaning: Meaning = new Meaning(this);
  readonly #conditions = new Map<string, Term>();
  readonly #hidesValues: boolean;
  #exports: ReadonlyMap<number, Term> | undefined;

  constructor(side: Side, choices: Choices, shared: Shared) {
    this.side = side;
    this.choices = choices;
    this.terms = shared.terms;
    this.mappings = side.document.Mappings;
    this.parent = side.parent && shared.view(side.parent.side, choices);
    this.#shared = shared;
    this.#hidesValues =
      this.parent !== undefined ||
      side.context.resources !== undefined ||
      [...side.parameters.values()].some((parameter) => parameter.isSecret);
  }

  /** What is left of a value under these choices, and why CloudFormation would fail on it if it would. */
  evaluate(written: Value | undefined): { value: Value | undefined; fault: string | undefined } {
    const evaluator = this.#evaluator(false);
    const value = written === undefined ? undefined : evaluator.evaluate(written, "");
    const lookup = this.termOf(value ?? null).fails ? "Fn::FindInMap asks for a key that its mapping lacks" : undefined;
    return { value, fault: evaluator.faults[0]?.message ?? lookup };
  }

  termOf(value: Value): Term {
    const shown = this.#meaning.of(value);
    if (!this.#hidesValues || isKnown(value)) return shown;
    const real = this.#meaning.of(this.#evaluator(true).evaluate(value, "") ?? value);
    const hidden = new Set(shown.open.map((part) => part.question.subject.id));
    // A part that the context has filled in still depends on the resources that it names.
    const open = real.open.map((part) =>
      hidden.has(part.question.subject.id) ? { ...part, references: shown.references } : part,
    );
    return { ...real, open, references: shown.references };
  }

  /** Evaluates a condition expression. */
  test(value: Value): Term {
    const evaluator = this.#evaluator(false);
    const term = this.#meaning.ofTest(evaluator.test(value, ""));
    return evaluator.faults.length > 0 ? { ...term, fails: true } : term;
  }

  condition(name: string): Term {
    if (!this.#conditions.has(name)) {
      const definitions = asMap(this.side.document.Conditions);
      for (const key of inEvaluationOrder(name, definitions, (it) => this.#conditions.has(it))) {
        const definition = own(definitions, key);
        if (this.choices !== Choices.NONE) this.#shared.noteEvaluation();
        this.#conditions.set(key, this.terms.compound("condition", [this.terms.text(key)]));
        if (definition !== undefined) this.#conditions.set(key, this.test(definition));
      }
    }
    return this.#conditions.get(name) as Term;
  }

  /** Whether a declaration of this side exists, which takes the stacks around it too. */
  presenceOf(declaration: Value | undefined): Term {
    if (declaration === undefined) return this.terms.text("false");
    const { Condition } = asMap(declaration);
    const inner = typeof Condition === "string" ? this.condition(Condition) : this.terms.text("true");
    const outer = this.parent?.presenceOf(this.stack);
    if (outer === undefined || truthOf(outer) === true || truthOf(inner) === false) return inner;
    return truthOf(outer) === false || truthOf(inner) ? outer : this.terms.compound("Fn::And", [outer, inner]);
  }

  /** The values of the outputs that may exist, by the id of the name that they export. */
  get exports(): ReadonlyMap<number, Term> {
    this.#exports ??= new Map(
      Object.values(asMap(this.side.document.Outputs))
        .filter((output) => truthOf(this.presenceOf(output)) !== false)
        .map((output) => asMap(this.evaluate(output).value))
        .map(({ Export, Value }) => [this.termOf(asMap(Export).Name ?? null).id, this.termOf(Value ?? null)]),
    );
    return this.#exports;
  }

  /** For a nested stack, its resource in the parent. */
  get stack(): Value | undefined {
    const { parent } = this.side;
    return parent && own(asMap(parent.side.document.Resources), parent.logicalId);
  }

  reference(name: string, attribute?: string): Term {
    const { terms, side } = this;
    const parameter = attribute === undefined ? side.parameters.get(name) : undefined;
    if (!parameter && !isPseudoParameter(name)) {
      const logicalId = side.prefix + name;
      const term = terms.compound("resource", [terms.text(logicalId), terms.text(attribute ?? "")]);
      return { ...term, references: [{ logicalId, attribute }] };
    }
    const passed = this.#passed(name);
    const supplied = lookUp(side.context.parameters, name) ?? parameter?.default;
    const given = passed === undefined ? undefined : this.parent?.termOf(passed);
    // What Parameter Store holds is unknown, but it is the same thing for as long as the key is.
    const key = parameter?.isStored && (given ?? (supplied !== undefined && terms.text(String(supplied))));
    if (key) return terms.compound("stored", [key]);
    if (given) return parameter?.isList ? terms.compound("members", [given]) : given;

    const subject = this.#shared.subject(parameter ? side.prefix + name : name);
    const term: Term = { id: subject.id, subject, open: [], references: [], fails: false };
    if (parameter?.isList || name === "AWS::NoValue") return { ...term, subject: undefined };
    return asking(term, subject.domain && { subject, values: subject.domain });
  }

  equality(a: Value, b: Value): Term {
    const { terms, choices } = this;
    const [left, right] = [this.termOf(a), this.termOf(b)];
    const needed = left.id === right.id || equate(left, right);
    if (typeof needed === "boolean") return terms.text(String(needed));
    const term = terms.compound("Fn::Equals", left.id < right.id ? [left, right] : [right, left]);
    if (needed === undefined && (term.open.length > 0 || term.fails)) return asking(term, questionOf(term));

    // What is no parameter is asked about as a whole: one operand against the other's text, or else the comparison.
    const whole = (id: number, name: string, text: string, domain?: string[]) => ({
      subject: { id, name, domain },
      values: [text],
    });
    const question =
      needed ??
      (isScalar(b) ? whole(left.id, showValue(a), String(b)) : undefined) ??
      (isScalar(a) ? whole(right.id, showValue(b), String(a)) : undefined) ??
      whole(term.id, `(${showValue(a)} = ${showValue(b)})`, "true", ["true", "false"]);
    const [text] = question.values as [string];
    if (!choices.allows(question.subject, text)) return terms.text("false");
    return choices.valueOf(question.subject.id) === text ? terms.text("true") : asking(term, question);
  }

  #evaluator(reveals: boolean): Evaluator {
    const { document, parameters, context } = this.side;
    const region = context.region ?? this.#chosen("AWS::Region");
    return new Evaluator({
      document,
      parameters,
      context: { ...context, region, resources: reveals ? context.resources : undefined },
      parameterValue: (name) => this.#parameterValue(name, reveals),
      conditionValue: (name) => truthOf(this.condition(name)),
      mayBeGenerated: () => true,
      functions: this.#functions,
    });
  }

  /** Comparisons that the choices can settle without a value: what is "anything but prod" does not equal `prod`. */
  readonly #functions: Record<string, FunctionHandler> = {
    ...KEPT_READABLE,
    "Fn::Equals": (operands, { evaluate }) => {
      const [a = "", b = ""] = asList(operands).map(evaluate);
      return truthOf(this.equality(a, b)) ?? { "Fn::Equals": [a, b] };
    },
    "Fn::Contains": (operands, { evaluate }) => {
      const [list, wanted = ""] = asList(operands).map(evaluate);
      if (!isList(list)) return { "Fn::Contains": [list ?? [], wanted] };
      return evaluate({ "Fn::Or": list.map((member) => ({ "Fn::Equals": [member, wanted] })) });
    },
  };

  #parameterValue(name: string, reveals: boolean): Value | undefined {
    const parameter = this.side.parameters.get(name);
    if (!parameter || (parameter.isSecret && !reveals)) return undefined;
    const passed = this.#passed(name);
    if (passed === undefined || !this.parent)
      return this.side.values.get(name) ?? this.#chosen(this.side.prefix + name);
    const text = reveals || isScalar(passed) ? this.parent.termOf(passed).text : undefined;
    return text === undefined || parameter.isStored || mayVanish(passed) ? undefined : parameter.valueOf(text);
  }

  #chosen(name: string): string | undefined {
    return this.choices.valueOf(this.#shared.subject(name).id);
  }

  /** What the parent passes for a parameter, unless that was known from the start. */
  #passed(name: string): Value | undefined {
    return this.side.inherited.has(name)
      ? this.parent?.evaluate(own(passedBy(this.stack), name) ?? null).value
      : undefined;
  }
}
