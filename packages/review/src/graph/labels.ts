// What the pictures say, whichever program draws them.
import { printable } from "@stackloom/core";
import type { GraphEdge, GraphNode } from "./graph.ts";

/** The lines below a resource's logical id. */
export function captionOf({ type, condition }: GraphNode): string[] {
  return [type.replace(/^AWS::/, ""), ...(condition === undefined ? [] : [`if ${condition}`])].map(printable);
}

export function labelOf({ kind, condition }: GraphEdge): string | undefined {
  if (condition !== undefined) return printable(`if ${condition}`);
  return kind === "depends-on" ? "DependsOn" : undefined;
}

/** A name that needs no escaping. A valid logical id is one already, but one in a loop that is not expanded is not. */
export function nameOf(logicalId: string): string {
  return logicalId.replace(/[^A-Za-z0-9]/g, (mark) => `_${mark.charCodeAt(0)}_`);
}
