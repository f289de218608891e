// What the pictures show, whichever program draws them.
import { printable } from "@stackloom/core";
import type { GraphEdge, GraphNode } from "./graph.ts";

/** The lines below a resource's logical id. */
export function captionOf({ type, condition }: GraphNode): string[] {
  return [type.replace(/^AWS::/, ""), ...(condition === undefined ? [] : [`if ${condition}`])].map(printable);
}

export function labelOf({ condition }: GraphEdge): string | undefined {
  return condition === undefined ? undefined : printable(`if ${condition}`);
}

/** Pale enough for black text. */
const FILLS = ["#dbeafe", "#fef3c7", "#dcfce7", "#fce7f3", "#ede9fe", "#ffedd5", "#ccfbf1", "#e5e7eb"];

/** The nodes by their colour. Each service gets the next one. */
export function byFill(nodes: readonly GraphNode[]): Map<string, GraphNode[]> {
  const fills = new Map<string, string>();
  const groups = new Map<string, GraphNode[]>();
  for (const node of nodes) {
    const service = node.type.split("::", 2).join("::");
    const fill = fills.get(service) ?? (FILLS[fills.size % FILLS.length] as string);
    fills.set(service, fill);
    if (!groups.get(fill)?.push(node)) groups.set(fill, [node]);
  }
  return groups;
}

/** A name that needs no escaping. A valid logical id is one already, but one in a loop that is not expanded is not. */
export function nameOf(logicalId: string): string {
  return logicalId.replace(/[^A-Za-z0-9]/g, (mark) => `_${mark.charCodeAt(0)}_`);
}
