// Well-typed expressions. Each is written with the public functions, and says beside that, in plain JavaScript, what it
// has to resolve to. Nothing here calls the resolver.
import fc from "fast-check";
import { AWS, Fn, joinStr, subStr } from "../../packages/core/src/public.ts";
import { awkwardText } from "./awkward-text.ts";

/** A node, or a literal, with the value that a deployment gives it. `undefined` is `AWS::NoValue`. */
export interface Known<T> {
  // The generators see to the types, which no static type could follow through a random tree.
  readonly node: never;
  readonly value: T;
}

/** What a template has declared so far, for its expressions to use. */
export interface Scope {
  readonly texts: readonly Known<string>[];
  readonly lists: readonly Known<string[]>[];
  readonly conditions: readonly Known<boolean>[];
  /** A Number parameter, from 0 to 2. */
  readonly index: Known<string>;
}

export type Term<T> = (scope: Scope) => Known<T>;

export function known<T>(node: unknown, value: T): Known<T> {
  return { node: node as never, value };
}

export function pick<T>(choices: readonly T[], choice: number): T {
  return choices[choice % choices.length] as T;
}

/** Calls a template tag as JavaScript would for these literals and values. */
export function tagged(tag: typeof joinStr, literals: readonly string[], values: readonly unknown[]): unknown {
  return tag(Object.assign([...literals], { raw: literals }), ...(values as never[]));
}

type Json = string | number | boolean | undefined | Json[] | { [key: string]: Json };

const nodes = <T>(items: readonly Known<T>[]) => items.map(({ node }) => node);
const present = <T>(items: readonly Known<T | undefined>[]) =>
  items.flatMap(({ value }) => (value === undefined ? [] : [value]));
const choice = fc.nat(99);
const delimiter = fc.constantFrom(",", "-", ".", " ", "\n", "$&", ": ", "|");
const few = <T>(item: fc.Arbitrary<T>, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });
const literal =
  <T>(value: T): Term<T> =>
  () =>
    known(value, value);
const noValue = fc.constant<Term<undefined>>(() => known(AWS.NoValue, undefined));
const depth = { maxDepth: 3, depthSize: "medium", depthIdentifier: "term" } as const;

function either<T>(branch: fc.Arbitrary<Term<T>>): fc.Arbitrary<Term<T>> {
  return fc.tuple(choice, branch, branch).map(([which, ...branches]) => (scope) => {
    const [yes, no] = [branches[0](scope), branches[1](scope)];
    if (scope.conditions.length === 0) return yes;
    const condition = pick(scope.conditions, which);
    return known(Fn.If(condition.node, yes.node, no.node), condition.value ? yes.value : no.value);
  });
}

/** The literals of a tagged template, each with the value that follows it, and the last literal. */
export function interpolation<T>(value: fc.Arbitrary<T>) {
  return fc.tuple(few(fc.tuple(awkwardText, value)), awkwardText).map(([pairs, last]) => ({
    literals: [...pairs.map(([text]) => text), last],
    values: pairs.map(([, term]) => term),
  }));
}

export function concatenation(literals: readonly string[], values: readonly Known<unknown>[]): string {
  return literals.map((text, index) => `${text}${values[index]?.value ?? ""}`).join("");
}

interface Terms {
  text: Term<string>;
  /** What Join, Sub and Equals take for text: numbers and booleans too. */
  scalar: Term<string | number | boolean>;
  list: Term<string[]>;
  json: Term<Json>;
  map: Term<{ [key: string]: Json }>;
}

export const terms = fc.letrec<Terms>((tie) => ({
  text: fc.oneof(
    depth,
    fc.oneof(
      awkwardText.map(literal),
      choice.map<Term<string>>((which) => (scope) => pick(scope.texts, which)),
    ),
    either(tie("text")),
    fc
      .tuple(fc.constantFrom(joinStr, subStr), interpolation(tie("scalar")))
      .map<Term<string>>(([tag, { literals, values }]) => (scope) => {
        const parts = values.map((term) => term(scope));
        return known(tagged(tag, literals, nodes(parts)), concatenation(literals, parts));
      }),
    fc.tuple(tie("scalar"), tie("scalar")).map<Term<string>>(([first, second]) => (scope) => {
      const [a, b] = [first(scope), second(scope)];
      // The variable Env hides the parameter of that name, but not from the variables' own values.
      const node = Fn.Sub("${Env}$${!Env}${ b_2 }${Env}", { Env: a.node, b_2: b.node });
      return known(node, `${a.value}$\${Env}${b.value}${a.value}`);
    }),
    fc.tuple(fc.oneof(delimiter, awkwardText), tie("list")).map<Term<string>>(([between, term]) => (scope) => {
      const { node, value } = term(scope);
      return known(Fn.Join(between, node), value.join(between));
    }),
    fc.tuple(choice, tie("list")).map<Term<string>>(([which, term]) => (scope) => {
      const { node, value } = term(scope);
      if (value.length === 0) return pick(scope.texts, which);
      const index = which % value.length;
      const spellings = [index, `${index}`, ...(scope.index.value === `${index}` ? [scope.index.node] : [])];
      return known(Fn.Select(pick(spellings, which >> 2) as never, node), pick(value, index));
    }),
    tie("text").map<Term<string>>((term) => (scope) => {
      const { node, value } = term(scope);
      return known(Fn.Base64(node), btoa(String.fromCharCode(...new TextEncoder().encode(value))));
    }),
    tie("map").map<Term<string>>((term) => (scope) => {
      const { node, value } = term(scope);
      return known(Fn.ToJsonString(node), JSON.stringify(value));
    }),
  ),

  scalar: fc.oneof(
    { arbitrary: tie("text"), weight: 6 },
    fc.constantFrom(0, 7, -1, 1.5, true, false).map(literal),
    tie("list").map<Term<number>>((term) => (scope) => {
      const { node, value } = term(scope);
      return known(Fn.Length(node), value.length);
    }),
  ),

  list: fc.oneof(
    depth,
    choice.map<Term<string[]>>((which) => (scope) => pick(scope.lists, which)),
    either(tie("list")),
    {
      weight: 3,
      arbitrary: few(fc.oneof({ arbitrary: tie("text"), weight: 2 }, either(fc.oneof(tie("text"), noValue))), 1).map<
        Term<string[]>
      >((members) => (scope) => {
        const items = members.map((term) => term(scope));
        return known(nodes(items), present(items));
      }),
    },
    fc.tuple(delimiter, tie("text")).map<Term<string[]>>(([at, term]) => (scope) => {
      const { node, value } = term(scope);
      return known(Fn.Split(at, node), value.split(at));
    }),
  ),

  json: fc.oneof(
    depth,
    tie("scalar"),
    tie("scalar"),
    tie("list"),
    tie("map"),
    either<Json>(fc.oneof(tie("json"), noValue)),
    few(tie("json")).map<Term<Json>>((members) => (scope) => {
      const items = members.map((term) => term(scope));
      return known(nodes(items), present(items));
    }),
  ),

  map: fc
    .uniqueArray(fc.tuple(awkwardText, tie("json")), { maxLength: 3, selector: ([key]) => key })
    .map((entries) => (scope) => {
      const items = entries.map(([key, term]) => [key, term(scope)] as const);
      return known(
        Object.fromEntries(items.map(([key, { node }]) => [key, node])),
        Object.fromEntries(items.flatMap(([key, { value }]) => (value === undefined ? [] : [[key, value]]))),
      );
    }),
}));

/** Condition expressions. They compare what the scope holds, since few functions may stand in one. */
export const test = fc.letrec<{ test: Term<boolean> }>((tie) => ({
  test: fc.oneof(
    { maxDepth: 2 },
    fc.tuple(choice, fc.option(awkwardText)).map<Term<boolean>>(([which, other]) => (scope) => {
      const { node, value } = pick(scope.texts, which);
      return known(Fn.Equals(node, (other ?? value) as never), value === (other ?? value));
    }),
    fc.nat(2).map<Term<boolean>>(
      (number) =>
        ({ index }) =>
          known(Fn.Equals(index.node, number as never), index.value === `${number}`),
    ),
    fc.tuple(choice, tie("test")).map<Term<boolean>>(
      ([which, otherwise]) =>
        (scope) =>
          scope.conditions.length > 0 ? pick(scope.conditions, which) : otherwise(scope),
    ),
    tie("test").map<Term<boolean>>((term) => (scope) => {
      const { node, value } = term(scope);
      return known(Fn.Not(node), !value);
    }),
    fc.tuple(fc.boolean(), few(tie("test"), 2)).map<Term<boolean>>(([isAnd, operands]) => (scope) => {
      const tests = operands.map((term) => term(scope));
      const values = tests.map(({ value }) => value);
      return isAnd
        ? known(Fn.And(nodes(tests)), values.every(Boolean))
        : known(Fn.Or(nodes(tests)), values.some(Boolean));
    }),
  ),
})).test;
