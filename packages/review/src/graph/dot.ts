import { printable } from "@stackloom/core";
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";
import { captionOf, labelOf, nameOf } from "./labels.ts";

/** Pale enough for black text. Each service gets the next one. */
const FILLS = ["#dbeafe", "#fef3c7", "#dcfce7", "#fce7f3", "#ede9fe", "#ffedd5", "#ccfbf1", "#e5e7eb"];

/** The graph in Graphviz's language. Each service has a colour, and what is conditional is dashed. */
export function graphToDot({ nodes, edges }: Graph): string {
  const serviceOf = ({ type }: GraphNode): string => type.split("::", 2).join("::");
  const fills = new Map([...new Set(nodes.map(serviceOf))].map((service, at) => [service, FILLS[at % FILLS.length]]));
  const box = (node: GraphNode): string => {
    const caption = captionOf(node)
      .filter(Boolean)
      .map((line) => `<br/><font point-size="10">${markup(line)}</font>`);
    const label = `<b>${markup(printable(node.logicalId) || " ")}</b>${caption.join("")}`;
    const style = node.condition === undefined ? "" : ', style="rounded,filled,dashed"';
    return `"${nameOf(node.logicalId)}" [label=<${label}>, fillcolor="${fills.get(serviceOf(node))}"${style}]`;
  };
  const arrow = (edge: GraphEdge): string => {
    const label = labelOf(edge);
    const style = edge.condition === undefined ? "" : ", style=dashed";
    return `"${nameOf(edge.from)}" -> "${nameOf(edge.to)}"${label ? ` [label=<${markup(label)}>${style}]` : ""}`;
  };
  const lines = [
    "graph [rankdir=LR, nodesep=0.25, ranksep=0.4, pad=0.2]",
    'node [shape=box, style="rounded,filled", color="#475569", fontname=Helvetica, fontsize=12, margin="0.18,0.08"]',
    'edge [color="#64748b", fontname=Helvetica, fontsize=10, arrowsize=0.7]',
    ...nodes.map(box),
    ...edges.map(arrow),
  ];
  return `digraph stack {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

/** The picture of `graphToDot`. Graphviz runs as WebAssembly, and is loaded by the first call. */
export async function graphToSvg(graph: Graph): Promise<string> {
  const { Graphviz } = await import("@hpcc-js/wasm-graphviz");
  return (await Graphviz.load()).dot(graphToDot(graph), "svg");
}

/** In a label, `\N` and its kin stand for names. */
function markup(text: string): string {
  return text.replace(/[&<>"\]]/g, (mark) => `&#${mark.charCodeAt(0)};`).replaceAll("\\", "\\\\");
}
