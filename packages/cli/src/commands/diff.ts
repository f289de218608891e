import { listOf } from "@stackloom/core";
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

  const failing = flags.failOn ? changes.filter(FAILS[flags.failOn]).map(({ logicalId }) => logicalId) : [];
  if (failing.length === 0) return Exit.fine;
  printError(
    `${paletteFor("stderr").red("error:")} --fail-on ${flags.failOn} stops at ${printable(listOf(failing))}\n`,
  );
  return Exit.faultyInput;
}
