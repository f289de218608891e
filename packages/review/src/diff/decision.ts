import type { Choices, Question, Subject } from "./choices.ts";

/** A result for each configuration, as a tree that asks only what matters. `undefined` is a configuration that cannot be. */
export type Decision<T> = { readonly result: T } | Fork<T> | undefined;

export interface Fork<T> {
  readonly subject: Subject;
  readonly branches: ReadonlyMap<string, Decision<T>>;
  /** For any other value. */
  readonly otherwise: Decision<T>;
}

/** One look at some configurations: a result for all of them, a question that would tell them apart, or neither. */
export type Step<T> = { readonly result: T } | { readonly question: Question } | undefined;

/** Builds a decision by following every answer to every question that `step` asks. */
export function decide<T>(choices: Choices, step: (choices: Choices) => Step<T>): Decision<T> {
  const found = choices.isContradictory ? undefined : step(choices);
  if (found === undefined || "result" in found) return found;
  const { subject, values } = found.question;
  const branches = new Map<string, Decision<T>>();
  for (const value of values) {
    if (choices.allows(subject, value)) branches.set(value, decide(choices.choose(subject, value), step));
  }
  const rest = choices.exclude(found.question);
  const otherwise = rest && decide(rest, step);
  if (!otherwise || "result" in otherwise || otherwise.subject.id !== subject.id)
    return { subject, branches, otherwise };
  return { subject, branches: new Map([...branches, ...otherwise.branches]), otherwise: otherwise.otherwise };
}

export function resultsOf<T>(decision: Decision<T>): T[] {
  if (decision === undefined) return [];
  return "result" in decision
    ? [decision.result]
    : [...decision.branches.values(), decision.otherwise].flatMap(resultsOf);
}

/** A decision of a coarser result, without the questions that no longer make a difference. */
export function coarsen<T, U>(decision: Decision<T>, coarser: (result: T) => U): Decision<U> {
  const simplify = (node: Decision<T>): [decision: Decision<U>, signature: string] => {
    if (node === undefined) return [undefined, ""];
    if ("result" in node) {
      const leaf = { result: coarser(node.result) };
      return [leaf, JSON.stringify(leaf)];
    }
    const branches = [...node.branches].map(([value, branch]) => [value, simplify(branch)] as const);
    const otherwise = simplify(node.otherwise);
    const possible = [...branches.map(([, branch]) => branch), otherwise].filter(([branch]) => branch !== undefined);
    const [first = otherwise] = possible;
    if (possible.every(([, signature]) => signature === first[1])) return first;
    return [
      {
        subject: node.subject,
        branches: new Map(branches.map(([value, [branch]]) => [value, branch])),
        otherwise: otherwise[0],
      },
      `(${node.subject.id} ${branches.map(([value, [, signature]]) => JSON.stringify(value) + signature)} ${otherwise[1]})`,
    ];
  };
  return simplify(decision)[0];
}

/** What a decision gives for some choices, or the next thing that it needs to know. */
export function consult<T>(decision: Decision<T>, choices: Choices): Step<T> {
  if (decision === undefined || "result" in decision) return decision;
  const { subject, branches, otherwise } = decision;
  const chosen = choices.valueOf(subject.id);
  if (chosen !== undefined) return consult(branches.has(chosen) ? branches.get(chosen) : otherwise, choices);
  const values = [...branches.keys()].filter((value) => choices.allows(subject, value));
  return values.length > 0 ? { question: { subject, values } } : consult(otherwise, choices);
}
