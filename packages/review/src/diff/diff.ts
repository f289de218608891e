import { isDeepStrictEqual } from "node:util";
import {
  type Context,
  countOf,
  type Diagnostic,
  dependencyGroups,
  diagnose,
  didYouMean,
  type Input,
  LANGUAGE_EXTENSIONS,
  listOf,
  lookUp,
  pathOf,
  SERVERLESS,
  type Source,
  TemplateError,
  toSource,
  transformNames,
} from "@stackloom/core";
import { declaredParameters } from "@stackloom/resolver";
import type { ReviewOptions } from "../options.ts";
import { withoutDefaults } from "../without-defaults.ts";
import type { Change, Diff } from "./change.ts";
import { Choices } from "./choices.ts";
import { compare } from "./compare.ts";
import { Configurations } from "./configurations.ts";
import { differencesOf } from "./differences.ts";
import { type Entry, entriesOf } from "./entries.ts";
import { findRenames } from "./renames.ts";
import { maskerFor } from "./secrets.ts";
import { resolveSide, type Side, withNested } from "./side.ts";
import { Spread } from "./spread.ts";
import { type Summary, summaryOf } from "./summary.ts";

export interface DiffOptions extends ReviewOptions {
  /**
   * A parameter of the old template that the context does not supply keeps the value that it was deployed with, as under
   * `aws cloudformation deploy`. That value is unknown, so the answer covers every one and not just the default.
   */
  readonly usePreviousValues?: boolean | undefined;
}

/**
 * What CloudFormation would do to update a stack from one template to another. One context serves both. Throws a
 * `TemplateError` if either cannot be resolved in it.
 *
 * ```ts
 * const { changes } = diff(deployed, proposed, { parameters: { Env: "prod" } });
 * // [{ section: "Resources", logicalId: "Logs", action: "replace", dataLoss: true, properties: [...] }]
 * ```
 */
export function diff(old: Input, current: Input, context: Context = {}, options: DiffOptions = {}): Diff {
  const sides = resolveBoth([toSource(old), toSource(current)], context, options);
  const configurations = new Configurations(sides);
  const entries = entriesOf(...sides);
  const changes = changesOf(entries, configurations);

  for (const [from, to] of findRenames(changes, configurations)) {
    changes.set(from, { ...(changes.get(from) as Change), renamedTo: to.logicalId });
    changes.set(to, { ...(changes.get(to) as Change), renamedFrom: from.logicalId });
  }
  for (const entry of entries) {
    if (changes.has(entry) || !entry.nested?.some((inner) => changes.has(inner))) continue;
    const summary = { action: "update", dataLoss: false, notes: ["its template changes"], properties: [] } as const;
    changes.set(entry, changeOf(entry, { type: "AWS::CloudFormation::Stack", ...summary }));
  }
  const listed = entries.flatMap((entry) => changes.get(entry) ?? []).map(maskerFor(sides.flatMap(withNested)));
  return {
    changes: ["Resources", "Outputs"].flatMap((section) => listed.filter((change) => change.section === section)),
    diagnostics: [...sides.flatMap(withNested).flatMap((side) => side.diagnostics), ...limitsOf(sides, listed)],
  };
}

function resolveBoth(sources: [Source, Source], context: Context, options: DiffOptions): [Side, Side] {
  const declared = sources.flatMap((source) => [...declaredParameters(source.document).values()]);
  const names = new Set(declared.map(({ name }) => name));
  const supplied = typeof context.parameters === "object" ? Object.keys(context.parameters) : [];
  const strangers = supplied.filter((name) => !names.has(name) && lookUp(context.parameters, name) !== undefined);
  if (strangers.length > 0) {
    const refuse = (name: string): Diagnostic => {
      const message = `A value is supplied for ${name}, but neither template has such a parameter`;
      return diagnose(
        { code: "unknown-parameter", message, path: "/Parameters", hint: didYouMean(name, names) },
        sources[1],
      );
    };
    throw new TemplateError(strangers.map(refuse));
  }
  const secrets = new Set(declared.filter(({ isSecret }) => isSecret).map(({ name }) => name));
  const previous = declaredParameters(sources[0].document);
  const opened = sources.map((source) =>
    options.usePreviousValues ? withoutDefaults(source, previous, context, options) : source,
  );
  return opened.map((source) => resolveSide(source, context, { include: options.include, secrets })) as [Side, Side];
}

/** Decides each entry after all that it refers to, so that a replacement spreads in one pass. */
function changesOf(entries: readonly Entry[], configurations: Configurations): Map<Entry, Change> {
  const spread = new Spread(entries);
  const targetsOf = (entry: Entry): Entry[] =>
    configurations
      .view(entry.sides.new, Choices.NONE)
      .termOf(entry.new ?? null)
      .references.flatMap((reference) => spread.targetOf(reference) ?? []);

  const changes = new Map<Entry, Change>();
  /** Returns whether that has turned up anything new. */
  function examine(entry: Entry): boolean {
    const differences = differencesOf(entry, configurations, spread);
    const verdicts = configurations.explore(entry, (views) => compare(entry, differences, views));
    spread.record(entry, verdicts.decision);
    const summary = summaryOf(verdicts, differences);
    if (!summary) return false;
    const [before, change] = [changes.get(entry), changeOf(entry, summary)];
    changes.set(entry, change);
    return !isDeepStrictEqual(before, change);
  }
  for (const group of dependencyGroups(entries, targetsOf)) {
    // Resources may refer to each other under opposite conditions, or through what the Serverless transform splits off.
    let passes = group.length;
    while (passes-- > 0 && group.filter(examine).length > 0);
  }
  return changes;
}

function changeOf(entry: Entry, summary: Summary): Change {
  const { section, logicalId, name, sides } = entry;
  const location = sides[entry.new === undefined ? "old" : "new"].source.locate(pathOf([section, name]));
  return { section, logicalId, ...summary, ...location };
}

/** Warns of what the comparison could not see. */
function limitsOf([old, current]: [Side, Side], changes: readonly Change[]): Diagnostic[] {
  const warn = (path: string, message: string, hint?: string): Diagnostic =>
    diagnose({ severity: "warning", code: "analysis-incomplete", path, message, hint }, current.source);
  const warnings: Diagnostic[] = [];
  const capped = changes.filter((change) => change.incomplete).map((change) => change.logicalId);
  if (capped.length > 0) {
    const message = `${countOf(capped.length, "change")} may be overstated, with too many configurations to try: ${listOf(capped)}`;
    warnings.push(warn("/Parameters", message, "Supply values for some of the parameters that have no default."));
  }
  const transforms = new Set([old, current].flatMap((side) => transformNames(side.document)));
  const macros = [...transforms].filter((name) => name !== LANGUAGE_EXTENSIONS && name !== SERVERLESS);
  if (macros.length > 0)
    warnings.push(warn("/Transform", `The templates are compared without running ${listOf(macros)}`));
  return warnings;
}
