/**
 * Groups the nodes that reach each other (Tarjan's strongly connected components), each group after all that it depends
 * on and otherwise in the order given. It keeps its own stack, because a chain can be thousands of resources long.
 */
export function dependencyGroups<Node>(
  nodes: Iterable<Node>,
  dependenciesOf: (node: Node) => Iterable<Node>,
): Node[][] {
  const groups: Node[][] = [];
  const ranks = new Map<Node, number>();
  const waiting: Node[] = [];
  const trail: { node: Node; rank: number; lowest: number; rest: Iterator<Node> }[] = [];

  function enter(node: Node): void {
    const rank = waiting.push(node) - 1;
    ranks.set(node, rank);
    trail.push({ node, rank, lowest: rank, rest: dependenciesOf(node)[Symbol.iterator]() });
  }

  for (const root of nodes) {
    if (!ranks.has(root)) enter(root);
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const next = step.rest.next();
      if (!next.done) {
        const rank = ranks.get(next.value);
        if (rank === undefined) enter(next.value);
        else step.lowest = Math.min(step.lowest, rank);
        continue;
      }
      trail.pop();
      const parent = trail.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, step.lowest);
      if (step.lowest < step.rank) continue;
      const group = waiting.splice(step.rank);
      for (const node of group) ranks.set(node, Number.POSITIVE_INFINITY);
      groups.push(group);
    }
  }
  return groups;
}

/** A shortest cycle in each group of nodes that reach each other. Each ends with the node that it starts with. */
export function findCycles<Node>(nodes: Iterable<Node>, dependenciesOf: (node: Node) => Iterable<Node>): Node[][] {
  return dependencyGroups(nodes, dependenciesOf).flatMap((group) => {
    const start = group[0] as Node;
    const members = new Set(group);
    const cameFrom = new Map<Node, Node | undefined>([[start, undefined]]);
    for (const node of cameFrom.keys()) {
      for (const next of dependenciesOf(node)) {
        if (members.has(next) && !cameFrom.has(next)) cameFrom.set(next, node);
        if (next !== start) continue;
        const cycle = [start];
        for (let back: Node | undefined = node; back !== undefined; back = cameFrom.get(back)) cycle.push(back);
        return [cycle.reverse()];
      }
    }
    return [];
  });
}
