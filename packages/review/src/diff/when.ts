import { MASK } from "@stackloom/resolver";
import type { Assumption, When } from "./change.ts";
import type { Subject } from "./choices.ts";
import { coarsen, type Decision } from "./decision.ts";

/** The configurations in which a decision's result passes a test. Nothing if those are all of them. */
export function whenOf<T>(decision: Decision<T>, test: (result: T) => boolean): { when?: When } {
  const when = waysTo(coarsen(decision, test));
  return when.every((way) => way.length > 0) ? { when } : {};
}

/** The ways in which a decision comes out true: none for never, and one empty list for always. */
function waysTo(decision: Decision<boolean>): Assumption[][] {
  if (decision === undefined) return [];
  if ("result" in decision) return decision.result ? [[]] : [];
  const { subject, branches, otherwise } = decision;

  // Values that lead to the same further assumptions are named together.
  const groups = new Map<string, { ways: Assumption[][]; values: Set<string | undefined> }>();
  for (const [value, branch] of [...branches, [undefined, otherwise] as const]) {
    if (branch === undefined) continue;
    const ways = waysTo(branch);
    const key = JSON.stringify(ways);
    const group = groups.get(key) ?? { ways, values: new Set() };
    groups.set(key, group);
    group.values.add(value);
  }

  // "A, or else not A and B" is "A or B".
  const isImplied = (ways: Assumption[][]): boolean =>
    groups.size === 1 || (groups.size === 2 && groups.has("[[]]") && ways[0]?.length !== 0);
  return [...groups.values()].flatMap(({ ways, values }) => {
    const assumption = assumptionOf(subject, [...branches.keys()], values);
    return isImplied(ways) ? ways : ways.map((way) => [assumption, ...way]);
  });
}

/** `undefined` among `values` stands for everything that was not `asked`. */
function assumptionOf(subject: Subject, asked: readonly string[], values: ReadonlySet<string | undefined>): Assumption {
  const { name, domain, isSecret } = subject;
  const shown = (texts: readonly string[]): string[] => [
    ...new Set(texts.map((text) => (isSecret && text ? MASK : text))),
  ];
  const isNot = asked.filter((value) => !values.has(value));
  const excluded = new Set(isNot);
  const is = values.has(undefined)
    ? domain?.filter((value) => !excluded.has(value))
    : asked.filter((value) => values.has(value));
  const isShorter = is !== undefined && (!values.has(undefined) || is.length <= isNot.length + 2);
  return isShorter ? { name, is: shown(is) } : { name, isNot: shown(isNot) };
}
