// Matches by following every way through a pattern at once. A regular expression tries them one by one, and for a
// pattern as common as `([a-z]+-?)+` it takes years to refuse a value of sixty characters.

/** Given the offsets in a text at which a part of a pattern may start, those at which it may end. */
export type Step = (text: string, starts: ReadonlySet<number>) => ReadonlySet<number>;

/** A part that matches in at most one way: a character, an anchor, a look-around or an atomic group. */
export function single(source: string): Step {
  let expression: RegExp | undefined;
  return (text, starts) => {
    expression ??= new RegExp(source, "vy");
    const ends = new Set<number>();
    for (const start of starts) {
      expression.lastIndex = start;
      if (expression.test(text)) ends.add(expression.lastIndex);
    }
    return ends;
  };
}

export function anyOf(branches: readonly (readonly Step[])[]): Step {
  return (text, starts) =>
    new Set(branches.flatMap((steps) => [...steps.reduce((at, step) => (at.size > 0 ? step(text, at) : at), starts)]));
}

export function repeated(step: Step, least: number, most: number): Step {
  return (text, starts) => {
    let front = starts;
    // More rounds than the text has characters can only match nothing, and so change nothing.
    for (let round = 0; round < Math.min(least, text.length + 1) && front.size > 0; round++) front = step(text, front);
    const ends = new Set(front);
    for (let round = least; round < most && front.size > 0; round++) {
      front = new Set([...step(text, front)].filter((end) => !ends.has(end)));
      for (const end of front) ends.add(end);
    }
    return ends;
  };
}
