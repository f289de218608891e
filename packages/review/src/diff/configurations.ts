import { asList, asMap, isList, isMap, operandOf, type Value } from "@stackloom/core";
import { isRegionName, PSEUDO_VALUES } from "@stackloom/resolver";
import { Choices, type Question, type Subject } from "./choices.ts";
import { type Decision, decide, resultsOf } from "./decision.ts";
import type { Entry } from "./entries.ts";
import type { Side } from "./side.ts";
import { questionOf, Terms, truthOf } from "./term.ts";
import { type Shared, View, type Views } from "./view.ts";

/** An exploration may ask this many questions, with this many answers in all, whatever the others have done. */
const ASSURED_QUESTIONS = 6;
const ASSURED_ANSWERS = 64;
/** It may ask this many, while the comparison as a whole has work to spare. */
const MOST_QUESTIONS = 256;
/** In evaluations of one condition. Following one answer takes about as long as ten. */
const SPARE_WORK = 200_000;
const WORK_OF_ANSWER = 10;

/** How many steps the search for values that satisfy the Rules may take before it assumes that there are some. */
const RULE_STEPS = 16;

/** How many views of one side are kept. Entries mostly ask the same few questions, and then share them. */
const KEPT_VIEWS = 1024;

/** What can be said of all the configurations that agree with some choices. */
export interface Look<T> {
  /** While a question remains, it errs on the side of a change. */
  readonly result: T;
  readonly question?: Question | undefined;
  /** There is nothing to compare in these configurations: the old template cannot have been deployed in them, say. */
  readonly isMoot?: boolean;
}

export interface Exploration<T> {
  readonly decision: Decision<T>;
  /** There were too many questions, so the first look stands for all configurations. */
  readonly isIncomplete: boolean;
}

/** The configurations in which both templates can be deployed. */
export class Configurations implements Shared {
  readonly terms: Terms = new Terms();
  readonly #sides: readonly Side[];
  /** By parameter, the demands that read it. */
  readonly #demands = new Map<string, Demand[]>();
  readonly #subjects = new Map<string, Subject>();
  readonly #views = new Map<Side, Map<string, View>>();
  readonly #permitted = new Map<string, boolean>();
  #spareWork = SPARE_WORK;

  constructor(sides: readonly Side[]) {
    this.#sides = sides;
    for (const demand of sides.flatMap(demandsOf)) {
      for (const name of namesIn(demand.test)) {
        if (!this.#demands.get(name)?.push(demand)) this.#demands.set(name, [demand]);
      }
    }
  }

  /** Takes a look, and another for each answer to each question that comes up. */
  explore<T>(entry: Entry, look: (views: Views) => Look<T>): Exploration<T> {
    const first = look(this.views(entry, Choices.NONE));
    let questions = 0;
    let answers = 0;
    let isIncomplete = false;
    const decision = decide<T>(Choices.NONE, (choices) => {
      if (isIncomplete) return undefined;
      if (choices !== Choices.NONE && !this.#satisfiesRules(choices)) return undefined;
      const { result, question, isMoot } = choices === Choices.NONE ? first : look(this.views(entry, choices));
      if (isMoot && choices !== Choices.NONE) return undefined;
      if (!question) return { result };
      const added = question.values.length + 1;
      answers += added;
      if (++questions <= ASSURED_QUESTIONS && answers <= ASSURED_ANSWERS) return { question };
      isIncomplete = questions > MOST_QUESTIONS || this.#spareWork < added * WORK_OF_ANSWER;
      if (isIncomplete) return undefined;
      this.#spareWork -= added * WORK_OF_ANSWER;
      return { question };
    });
    // Templates that work in no configuration hide no change.
    const isUsable = !isIncomplete && resultsOf(decision).length > 0;
    return { decision: isUsable ? decision : { result: first.result }, isIncomplete };
  }

  views({ sides }: Entry, choices: Choices): Views {
    return { old: this.view(sides.old, choices), new: this.view(sides.new, choices) };
  }

  view(side: Side, choices: Choices): View {
    const kept = this.#views.get(side) ?? new Map<string, View>();
    this.#views.set(side, kept);
    let view = kept.get(choices.key);
    if (!view) {
      if (kept.size >= KEPT_VIEWS) kept.clear();
      view = new View(side, choices, this);
      kept.set(choices.key, view);
    }
    return view;
  }

  noteEvaluation(): void {
    this.#spareWork--;
  }

  subject(name: string): Subject {
    const subject = this.#subjects.get(name) ?? this.#describe(name);
    this.#subjects.set(name, subject);
    return subject;
  }

  #describe(name: string): Subject {
    const id = this.terms.idOf(`unknown ${name}`);
    if (name === "AWS::Region") return { id, name, permits: isRegionName };
    if (name === "AWS::Partition" || name === "AWS::URLSuffix") {
      const region = this.subject("AWS::Region").id;
      return { id, name, impliedBy: (choices) => PSEUDO_VALUES[name]({ region: choices.valueOf(region) })?.toString() };
    }
    const declared = this.#sides.flatMap((side) => (side.values.has(name) ? [] : (side.parameters.get(name) ?? [])));
    const permits = (text: string): boolean =>
      declared.every((parameter) => parameter.isStored || parameter.violation(text) === undefined);
    const listed = [...new Set(declared.flatMap((parameter) => parameter.domain ?? []))];
    const common = listed.filter(permits);
    const domain = [common, listed].find((values) => values.length > 0);
    return { id, name, domain, permits, isSecret: declared.some((parameter) => parameter.isSecret) };
  }

  /** Whether some configuration agrees with the choices and the Rules. */
  #satisfiesRules(choices: Choices): boolean {
    let isSatisfied = this.#permitted.get(choices.key);
    if (isSatisfied !== undefined) return isSatisfied;
    let steps = 0;
    decide(choices, (further) => {
      if (isSatisfied) return undefined;
      const demands = new Set(further.subjects.flatMap(({ name }) => this.#demands.get(name) ?? []));
      const tests = [...demands].map(({ side, test }) => this.view(side, further).test(test));
      if (tests.some((test) => truthOf(test) === false)) return undefined;
      const question = steps++ < RULE_STEPS ? tests.map(questionOf).find(Boolean) : undefined;
      isSatisfied = question === undefined;
      return question ? { question } : { result: true };
    });
    this.#permitted.set(choices.key, isSatisfied === true);
    return isSatisfied === true;
  }
}

/** An assertion of the Rules, as a condition that has to hold. */
interface Demand {
  readonly side: Side;
  readonly test: Value;
}

function demandsOf(side: Side): Demand[] {
  return Object.values(asMap(side.document.Rules)).flatMap((rule) => {
    const { RuleCondition = true, Assertions } = asMap(rule);
    const unless = { "Fn::Not": [RuleCondition] };
    return asList(Assertions).map((it) => ({ side, test: { "Fn::Or": [unless, asMap(it).Assert ?? true] } }));
  });
}

function namesIn(value: Value): string[] {
  const name = operandOf(value, "Ref");
  if (typeof name === "string") return [name];
  return isList(value) || isMap(value) ? Object.values(value).flatMap(namesIn) : [];
}
