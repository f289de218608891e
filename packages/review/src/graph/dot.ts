import { diagnose, printable, TemplateError } from "@stackloom/core";
import { byFill, captionOf, labelOf, nameOf } from "./appearance.ts";
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";

/** The graph in Graphviz's language. What is conditional is dashed, and a bare `DependsOn` ends in a circle. */
export function graphToDot({ nodes, edges }: Graph): string {
  const box = (node: GraphNode, fill: string): string => {
    const caption = captionOf(node)
      .filter(Boolean)
      .map((line) => `<br/><font point-size="10">${markup(line)}</font>`);
    const label = `<b>${markup(printable(node.logicalId) || " ")}</b>${caption.join("")}`;
    const style = node.condition === undefined ? "" : ', style="rounded,filled,dashed"';
    return `"${nameOf(node.logicalId)}" [label=<${label}>, fillcolor="${fill}"${style}]`;
  };
  const arrow = (edge: GraphEdge): string => {
    const label = labelOf(edge);
    const style = [label && `label=<${markup(label)}>, style=dashed`, edge.kind === "depends-on" && "arrowhead=odot"];
    const attributes = style.filter(Boolean).join(", ");
    return `"${nameOf(edge.from)}" -> "${nameOf(edge.to)}"${attributes && ` [${attributes}]`}`;
  };
  const lines = [
    "graph [rankdir=LR, nodesep=0.25, ranksep=0.4, pad=0.2]",
    'node [shape=box, style="rounded,filled", color="#475569", fontname=Helvetica, fontsize=12, margin="0.18,0.08"]',
    'edge [color="#64748b", fontname=Helvetica, fontsize=10, arrowsize=0.7]',
    ...[...byFill(nodes)].flatMap(([fill, group]) => group.map((node) => box(node, fill))),
    ...edges.map(arrow),
  ];
  return `digraph stack {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

/** The picture of `graphToDot`. Graphviz runs as WebAssembly, and is loaded by the first call. */
export async function graphToSvg(graph: Graph): Promise<string> {
  const { Graphviz } = await import("@hpcc-js/wasm-graphviz");
  const [graphviz, dot] = [await Graphviz.load(), graphToDot(graph)];
  try {
    return graphviz.dot(dot, "svg");
  } catch (error) {
    // Hundreds of long arrows exhaust the stack that WebAssembly has.
    const message = `Graphviz cannot lay out this graph: ${(error as Error).message}`;
    const hint = "Print it as DOT, and draw that with Graphviz's own dot or sfdp.";
    throw new TemplateError([diagnose({ code: "input-limit", path: "/Resources", message, hint })]);
  }
}

/** In a label, `\N` and its kin stand for names. XML has no way to write what is not a character. */
function markup(text: string): string {
  return text
    .replace(/[\ufffe\uffff\p{Surrogate}]/gu, "\ufffd")
    .replace(/[&<>"\]]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replaceAll("\\", "\\\\");
}
