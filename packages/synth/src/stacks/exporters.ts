import {
  canMeet,
  covers,
  type Edges,
  edgesOf,
  followsParameters,
  isFixed,
  isTelling,
  outline,
  overlaps,
  type Pattern,
} from "./name-pattern.ts";
import type { NamedEnd } from "./stack-ends.ts";

/** The exports that an import is taken to read. */
export interface Match {
  readonly exports: readonly NamedEnd[];
  /** Otherwise it rests on the values that the stacks will be given. */
  readonly isCertain: boolean;
}

/** All the exports of the stacks, by what their names can be. */
export class Exporters {
  readonly all: readonly NamedEnd[];
  readonly #byWritten: ReadonlyMap<Pattern, NamedEnd[]>;
  readonly #byUsual: ReadonlyMap<Pattern, NamedEnd[]>;
  readonly #byOutline: ReadonlyMap<Pattern, NamedEnd[]>;
  readonly #byOutput: ReadonlyMap<object | undefined, NamedEnd[]>;
  readonly #edges: readonly { readonly end: NamedEnd; readonly edges: Edges }[];

  constructor(all: readonly NamedEnd[]) {
    this.all = all;
    this.#byWritten = groupBy(all, ({ name }) => [name.written]);
    this.#byUsual = groupBy(all, ({ name }) => [name.usual]);
    this.#byOutline = groupBy(all, ({ name }) => name.choices.map(outline));
    this.#byOutput = groupBy(all, ({ output }) => [output]);
    this.#edges = all.flatMap((end) => end.name.choices.map((choice) => ({ end, edges: edgesOf(choice) })));
  }

  /** The likeliest exports, which may be none if the name says too little. Nothing, if no export can have the name. */
  match({ name, output, stack }: NamedEnd): Match | undefined {
    const alike = this.#byWritten.get(name.written) ?? [];
    if (alike.length > 0 && isFixed(name.written)) return { exports: alike, isCertain: true };

    const fits = (relation: (imported: Pattern, exported: Pattern) => boolean) => (end: NamedEnd) =>
      name.choices.some((imported) => end.name.choices.some((exported) => relation(imported, exported)));
    // Stacks that extend one template share its handles, so a handle may leave several to choose from.
    const named = output ? (this.#byOutput.get(output) ?? []).filter(fits(overlaps)) : [];
    if (named.length === 1) return { exports: named, isCertain: true };

    let near: NamedEnd[] | undefined;
    const candidates = (): NamedEnd[] => (near ??= this.#near(name.choices));
    const guesses = [
      () => (followsParameters(name.usual) && isTelling(name.usual) && this.#byUsual.get(name.usual)) || [],
      () => (followsParameters(name.written) && isTelling(name.written) ? alike : []),
      () => name.choices.filter(isTelling).flatMap((choice) => this.#byOutline.get(outline(choice)) ?? []),
      () => candidates().filter(fits((a, b) => (isTelling(a) && covers(a, b)) || (isTelling(b) && covers(b, a)))),
      () => named,
    ];
    for (const guess of guesses) {
      const exports = guess().filter((end) => end.stack !== stack && (named.length === 0 || named.includes(end)));
      if (exports.length > 0) return { exports, isCertain: false };
    }
    return !isTelling(name.written) || candidates().some(fits(overlaps))
      ? { exports: [], isCertain: false }
      : undefined;
  }

  /** The exports that start and end as one of the patterns might. It is far cheaper than comparing each in full. */
  #near(patterns: readonly Pattern[]): NamedEnd[] {
    const found = patterns.map(edgesOf).flatMap((wanted) => this.#edges.filter(({ edges }) => canMeet(wanted, edges)));
    return [...new Set(found.map(({ end }) => end))];
  }

  /** The groups of exports that have one name, unless their stacks are given different parameter values. */
  namesakes(): NamedEnd[][] {
    return [...this.#byUsual].flatMap(([usual, ends]) => (ends.length > 1 && followsParameters(usual) ? [ends] : []));
  }
}

function groupBy<Key>(ends: readonly NamedEnd[], keysOf: (end: NamedEnd) => readonly Key[]): Map<Key, NamedEnd[]> {
  const groups = new Map<Key, NamedEnd[]>();
  for (const end of ends) {
    for (const key of keysOf(end)) if (!groups.get(key)?.push(end)) groups.set(key, [end]);
  }
  return groups;
}
