import {
  asList,
  asMap,
  callName,
  isIntrinsic,
  isList,
  isMap,
  operandList,
  operandOf,
  own,
  testName,
  type Value,
} from "@stackloom/core";
import { mayVanish, subParts } from "@stackloom/resolver";
import type { Choices } from "./choices.ts";
import { asking, questionOf, type Term, type Terms } from "./term.ts";

/** What the names in a value stand for. */
export interface Scope {
  readonly terms: Terms;
  readonly choices: Choices;
  readonly mappings: Value | undefined;
  reference(name: string, attribute?: string): Term;
  condition(name: string): Term;
  equality(a: Value, b: Value): Term;
}

/** Functions whose result may be the same for different operands, so that it is worth trying each. */
const LOSSY = new Set(["Fn::Select", "Fn::Length", "Fn::Cidr", "Fn::Split"]);

/** Gives what the evaluator leaves of a value a normal form, free of the names of conditions, mappings and variables. */
export class Meaning {
  readonly #scope: Scope;
  readonly #known = new Map<Value, Term>();
  readonly #lookups = new Map<string, Term>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  of(value: Value): Term {
    const term = this.#known.get(value) ?? this.#build(value);
    this.#known.set(value, term);
    return term;
  }

  /** What is left of a condition. */
  ofTest(value: Value): Term {
    const { terms } = this.#scope;
    const name = testName(value);
    const operands = name === undefined ? [] : asList(asMap(value)[name]);
    if (name === "Condition") return this.#scope.condition(String(operands[0]));
    if (name === "Fn::Equals") return this.#scope.equality(operands[0] ?? "", operands[1] ?? "");
    if (name !== "Fn::And" && name !== "Fn::Or" && name !== "Fn::Not") return this.of(value);

    const parts = operands.map((operand) => this.ofTest(operand));
    const [first] = parts as [Term];
    if (name === "Fn::Not") return first.negates ?? { ...terms.compound(name, parts), negates: first };
    const distinct = [...new Map(parts.map((part) => [part.id, part])).values()].sort((a, b) => a.id - b.id);
    if (distinct.length === 1) return first;
    return asking(terms.compound(name, distinct), parts.map(questionOf).find(Boolean));
  }

  #build(value: Value): Term {
    const { terms, choices } = this.#scope;
    if (isList(value)) return terms.compound("list", this.#all(value));
    if (!isMap(value)) return value === null ? terms.compound("null") : terms.text(String(value));
    const name = callName(value);
    if (name === undefined) {
      const keys = Object.keys(value).sort();
      return terms.compound("map", this.#all(keys.flatMap((key) => [key, value[key] as Value])));
    }
    const operand = value[name] as Value;
    const term = this.#call(name, (isIntrinsic(name) && operandList(name, operand)) || [operand]);
    const chosen = choices.valueOf(term.id);
    return chosen === undefined ? term : terms.text(chosen);
  }

  #all(values: readonly Value[]): Term[] {
    return values.map((value) => this.of(value));
  }

  #call(name: string, operands: readonly Value[]): Term {
    const { terms } = this.#scope;
    const [first, second, third] = operands;
    if (name === "Fn::FindInMap") return this.#lookup(operands);
    if (name === "Fn::Base64") return terms.encoding(this.of(first ?? ""));
    if (name === "Fn::GetAZs" && first === "") return terms.compound(name, [this.of({ Ref: "AWS::Region" })]);
    if (typeof first === "string") {
      if (name === "Ref") return this.#scope.reference(first);
      if (name === "Fn::GetAtt" && typeof second === "string") return this.#scope.reference(first, second);
      if (name === "Fn::If")
        return this.#choice(this.#scope.condition(first), this.#all([second ?? null, third ?? null]));
      if (name === "Fn::Sub") return terms.concatenation(this.#all(subParts(operands)));
      if (name === "Fn::Join" && isList(second) && !second.some(mayVanish)) {
        const parts = second.flatMap((member) => [first, this.of(member)]);
        return terms.concatenation(parts.slice(1));
      }
      const [delimiter, whole] = asList(operandOf(second, "Fn::Split"));
      if (name === "Fn::Join" && delimiter === first && whole !== undefined) return this.of(whole);
    }
    const term = terms.compound(name, this.#all(operands));
    return LOSSY.has(name) ? asking(term, questionOf(term)) : term;
  }

  #choice(test: Term, branches: Term[]): Term {
    const [whenTrue, whenFalse] = branches as [Term, Term];
    const parts = test.negates ? [test.negates, whenFalse, whenTrue] : [test, whenTrue, whenFalse];
    const term = this.#scope.terms.compound("Fn::If", parts);
    const id = whenTrue.id === whenFalse.id ? whenTrue.id : term.id;
    return asking({ ...term, id, fails: test.fails }, questionOf(test));
  }

  /** `Fn::FindInMap` means the entries that it can reach, whatever else the mapping holds. */
  #lookup(operands: readonly Value[]): Term {
    const keys = this.#all(operands.slice(0, 3));
    const fallback = own(asMap(operands[3]), "DefaultValue");
    const otherwise = fallback === undefined ? undefined : this.of(fallback);
    const key = [...keys, otherwise].map((term) => term?.id).join();
    const term = this.#lookups.get(key) ?? this.#table(keys, otherwise);
    this.#lookups.set(key, term);
    return term;
  }

  #table(keys: readonly Term[], otherwise: Term | undefined): Term {
    const { terms, choices, mappings } = this.#scope;
    let rows: { picks: string[]; value: Value }[] = [{ picks: [], value: mappings ?? null }];
    for (const { text, subject } of keys) {
      rows = rows.flatMap(({ picks, value }) =>
        (text === undefined ? Object.keys(asMap(value)).sort() : [text]).flatMap((key) => {
          const inner = own(asMap(value), key);
          if (inner === undefined || (subject && !choices.allows(subject, key))) return [];
          return [{ picks: text === undefined ? [...picks, key] : picks, value: inner }];
        }),
      );
    }
    const [row] = rows;
    const unknown = keys.filter((key) => key.text === undefined);
    if (row === undefined) {
      // A transform may yet supply a mapping that is not declared.
      const isDeclared = own(asMap(mappings), keys[0]?.text ?? "") !== undefined;
      return (isDeclared && otherwise) || { ...terms.compound("Fn::FindInMap", keys), open: [], fails: isDeclared };
    }
    if (unknown.length === 0) return this.of(row.value);

    const table = this.of(rows.map(({ picks, value }) => [picks, value]));
    const term = terms.compound("Fn::FindInMap", [table, ...unknown, ...(otherwise ? [otherwise] : [])]);
    const at = unknown.findIndex((key) => key.subject);
    const subject = unknown[at]?.subject;
    if (!subject) return asking({ ...term, fails: false }, questionOf(term));
    const picks = new Map(rows.map((it) => [it.picks[at] as string, this.of(it.value).id]));
    return asking({ ...term, fails: false }, { subject, values: [...picks.keys()], picks });
  }
}
