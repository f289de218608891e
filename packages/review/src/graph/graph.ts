import {
  asMap,
  type Context,
  type Diagnostic,
  groupBy,
  type Input,
  isError,
  own,
  TemplateError,
  toSource,
} from "@stackloom/core";
import { declaredParameters, guardOf, type Reference, resolve, surveyDocument, typeOf } from "@stackloom/resolver";
import type { ReviewOptions } from "../options.ts";
import { withoutDefaults } from "../without-defaults.ts";

export interface GraphNode {
  readonly logicalId: string;
  readonly type: string;
  /** The condition under which the resource exists. */
  readonly condition?: string;
}

/** One resource needs another, however many times it says so. */
export interface GraphEdge {
  readonly from: string;
  readonly to: string;
  /** `depends-on` where nothing but `DependsOn` says so. */
  readonly kind: "reference" | "depends-on";
  /** Where it rests on `Fn::If`, the branches in words: `IsProd`, `not IsProd and HasKey`. */
  readonly condition?: string;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  /** Warnings, and an error for each dependency cycle. */
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * The resources of a template and their dependencies. Without a context that is all of them, whatever the defaults of
 * the parameters; with one, even an empty one, it is those of that deployment.
 *
 * @throws TemplateError if the template cannot be resolved. A cycle is drawn, since that is how to find it.
 * @example
 * const { nodes, edges } = graph(template, { parameters: { Env: "prod" } });
 */
export function graph(input: Input, context?: Context, { include }: ReviewOptions = {}): Graph {
  const written = toSource(input);
  const source = context ? written : withoutDefaults(written, declaredParameters(written.document), {}, { include });
  const options = { include, ignoreErrors: true };
  // A known attribute would take the place of its reference.
  const { document, diagnostics } = resolve(source, { ...context, resources: undefined }, options);
  if (diagnostics.some((found) => isError(found) && found.code !== "dependency-cycle")) {
    throw new TemplateError(diagnostics);
  }

  const { names, references } = surveyDocument(document);
  const nodes = [...names.in("Resources").values()].flatMap((declaration) => {
    const condition = guardOf(declaration)?.condition;
    if (condition !== undefined && own(asMap(document.Conditions), condition) === false) return [];
    return { logicalId: declaration.logicalId, type: typeOf(declaration.body) ?? "", ...(condition && { condition }) };
  });
  const drawn = new Set(nodes.map(({ logicalId }) => logicalId));
  const between = references.filter(({ owner, target }) => owner.section === "Resources" && drawn.has(target));
  const byEnds = groupBy(between, ({ owner, target }) => JSON.stringify([owner.logicalId, target]));
  return { nodes, edges: [...byEnds.values()].map(edgeOf), diagnostics };
}

function edgeOf(references: readonly Reference[]): GraphEdge {
  const { owner, target } = references[0] as Reference;
  const kind = references.every(({ via }) => via === "DependsOn") ? "depends-on" : "reference";
  const ways = new Set(references.map(branchesTo));
  const isAlways = ways.has("") || [...ways].some((way) => !way.includes(" and ") && ways.has(`not ${way}`));
  return { from: owner.logicalId, to: target, kind, ...(!isAlways && { condition: [...ways].join(", or ") }) };
}

/** The branches of `Fn::If` that lead to a reference, but for the condition that its resource has anyway. */
function branchesTo({ owner, guard }: Reference): string {
  const given = guardOf(owner)?.condition;
  const branches = new Set<string>();
  for (let at = guard; at; at = at.outer) {
    if (at.condition !== given || !at.holds) branches.add(at.holds ? at.condition : `not ${at.condition}`);
  }
  return [...branches].reverse().join(" and ");
}
