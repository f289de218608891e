import { printable } from "@stackloom/core";
import { byFill, captionOf, labelOf, nameOf } from "./appearance.ts";
import type { Graph } from "./graph.ts";

/** A Mermaid flowchart, for Markdown. What is conditional is dashed, and a bare `DependsOn` ends in a circle. */
export function graphToMermaid({ nodes, edges }: Graph): string {
  const boxes = [...byFill(nodes)].flatMap(([fill, group], index) => [
    `classDef service${index} fill:${fill},stroke:#475569,color:#000`,
    ...group.map((node) => {
      const label = `<b>${escaped(printable(node.logicalId))}</b><br>${captionOf(node).map(escaped).join("<br>")}`;
      return `${idOf(node.logicalId)}("${label}"):::service${index}`;
    }),
  ]);
  const arrows = edges.map((edge) => {
    const [label, head] = [labelOf(edge), edge.kind === "depends-on" ? "o" : ">"];
    return `${idOf(edge.from)} ${label ? `-.-${head}|"${escaped(label)}"|` : `--${head}`} ${idOf(edge.to)}`;
  });
  const conditional = nodes.filter((node) => node.condition !== undefined).map((node) => idOf(node.logicalId));
  const dashes =
    conditional.length > 0 ? ["classDef conditional stroke-dasharray:5 4", `class ${conditional} conditional`] : [];
  return `${["flowchart LR", ...boxes, ...arrows, ...dashes].join("\n  ")}\n`;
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
