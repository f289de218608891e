import { printable } from "@stackloom/core";
import type { Graph } from "./graph.ts";
import { captionOf, labelOf, nameOf } from "./labels.ts";

/** A Mermaid flowchart, which GitHub and GitLab draw in Markdown. What is conditional is dashed. */
export function graphToMermaid({ nodes, edges }: Graph): string {
  const boxes = nodes.map((node) => {
    const label = `<b>${escaped(printable(node.logicalId))}</b><br>${captionOf(node).map(escaped).join("<br>")}`;
    return `${idOf(node.logicalId)}["${label}"]${node.condition === undefined ? "" : ":::conditional"}`;
  });
  const arrows = edges.map((edge) => {
    const label = labelOf(edge);
    const arrow = `${edge.condition === undefined ? "-->" : "-.->"}${label ? `|"${escaped(label)}"|` : ""}`;
    return `${idOf(edge.from)} ${arrow} ${idOf(edge.to)}`;
  });
  const classes = nodes.some((node) => node.condition !== undefined)
    ? ["classDef conditional stroke-dasharray: 5 4"]
    : [];
  return `${["flowchart LR", ...boxes, ...arrows, ...classes].join("\n  ")}\n`;
}

/** The prefix keeps a logical id such as `end` from being a keyword. */
function idOf(logicalId: string): string {
  return `r_${nameOf(logicalId)}`;
}

/** Mermaid reads HTML and Markdown in a label, and even takes `direction TB` there for a statement. */
function escaped(text: string): string {
  const isPlain = /^[A-Za-z0-9:, ]*$/.test(text) && !text.includes("direction");
  return isPlain ? text : text.replace(/[^A-Za-z0-9]/gu, (mark) => `#${mark.codePointAt(0)};`);
}
