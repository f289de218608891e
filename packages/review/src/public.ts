// `stackloom/review`: what an update would do, and what depends on what.
export type { Action, Assumption, Change, Diff, Effect, Grant, Outcome, PropertyChange, When } from "./diff/change.ts";
export { type DiffOptions, diff } from "./diff/diff.ts";
export { graphToDot, graphToSvg } from "./graph/dot.ts";
export { type Graph, type GraphEdge, type GraphNode, graph } from "./graph/graph.ts";
export { graphToMermaid } from "./graph/mermaid.ts";
export type { ReviewOptions } from "./options.ts";
export { diffToJson } from "./report/json.ts";
export { diffToMarkdown } from "./report/markdown.ts";
export { diffToText, type TextOptions } from "./report/text.ts";
