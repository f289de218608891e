import { type Context, listOf, lookUp, type Source } from "@stackloom/core";
import { declaredParameters } from "@stackloom/resolver";
import { type Change, diff, diffToJson, diffToMarkdown, diffToText, outcomesOf } from "@stackloom/review";
import { includeFromDisk } from "@stackloom/synth";
import { Exit } from "../exit.ts";
import { type ContextFlags, deploymentFrom } from "../inputs/context.ts";
import { deployedTemplate } from "../inputs/deployed-template.ts";
import { Inputs } from "../inputs/stacks.ts";
import { report } from "../report/report.ts";
import { paletteFor, print, printData, printError } from "../terminal/output.ts";
import { displayPath, printable } from "../terminal/style.ts";

interface DiffFlags extends ContextFlags {
  readonly report: "text" | "json" | "markdown";
  readonly usePreviousValues?: boolean;
  readonly failOn?: "any" | "replace" | "data-loss";
}

/** Each kind takes in those below it, so that a stricter gate never lets through what a laxer one stops. */
const FAILS: Readonly<Record<NonNullable<DiffFlags["failOn"]>, (change: Change) => boolean>> = {
  any: () => true,
  replace: (change) => outcomesOf(change).some(({ action, dataLoss }) => dataLoss || action.endsWith("replace")),
  "data-loss": (change) => change.dataLoss,
};

export async function diffCommand(old: string, current: string, flags: DiffFlags): Promise<Exit> {
  const inputs = new Inputs();
  const sides = [deployedTemplate(await inputs.one(old)), deployedTemplate(await inputs.one(current))] as const;
  const { context, sources } = await deploymentFrom(flags, inputs, sides);
  const found = diff(...sources, context, { include: includeFromDisk, usePreviousValues: flags.usePreviousValues });
  const changes = found.changes.map((change) => (change.file ? { ...change, file: displayPath(change.file) } : change));
  const result = { ...found, changes };

  // The changes have stdout, so what does not stop them is always text.
  await report(result.diagnostics);
  if (flags.report === "text") print(diffToText(result, { color: paletteFor("stdout").hasColour }));
  else printData(flags.report === "json" ? diffToJson(result) : diffToMarkdown(result));

  const hidden = flags.usePreviousValues ? [] : hiddenByDefaults(sources, context, changes);
  if (hidden.length > 0) {
    const advice = "Pass the deployed values, or --use-previous-values.";
    printError(
      `note: With other values than the defaults, this can replace or lose ${printable(listOf(hidden))}. ${advice}\n`,
    );
  }

  const failing = flags.failOn ? changes.filter(FAILS[flags.failOn]).map(({ logicalId }) => logicalId) : [];
  if (failing.length === 0) return Exit.fine;
  printError(
    `${paletteFor("stderr").red("error:")} --fail-on ${flags.failOn} stops at ${printable(listOf(failing))}\n`,
  );
  return Exit.faultyInput;
}

/** The resources that fare worse in a deployment that did not use the defaults, as production seldom does. */
function hiddenByDefaults(sources: readonly [Source, Source], context: Context, shown: readonly Change[]): string[] {
  const isAssumed = [...declaredParameters(sources[0].document).values()].some(
    ({ name, default: preset }) => preset !== undefined && lookUp(context.parameters, name) === undefined,
  );
  if (!isAssumed) return [];
  const harm = (change: Change): number => Number(FAILS.replace(change)) + Number(change.dataLoss);
  const known = new Map(shown.filter(FAILS.replace).map((change) => [change.logicalId, harm(change)]));
  const { changes } = diff(...sources, context, { include: includeFromDisk, usePreviousValues: true });
  return changes
    .filter((change) => harm(change) > (known.get(change.logicalId) ?? 0))
    .map(({ logicalId }) => logicalId);
}
