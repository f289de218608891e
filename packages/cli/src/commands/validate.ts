import { annotationsOf, countOf, type Diagnostic, type Source } from "@stackloom/core";
import { includeFromDisk, validate } from "@stackloom/synth";
import { type Exit, statusOf } from "../exit.ts";
import { checkedRegions } from "../inputs/regions.ts";
import { diagnosticsOf, distinctArguments, Inputs } from "../inputs/stacks.ts";
import { type ReportFormat, report, tally } from "../report/report.ts";
import { print, printError } from "../terminal/output.ts";

interface ValidateFlags {
  readonly region?: readonly string[];
  readonly report: ReportFormat;
  readonly deep?: boolean;
  readonly deepTimeout: number;
  readonly deepMemory: number;
}

export async function validateCommand(files: readonly string[], flags: ValidateFlags): Promise<Exit> {
  const options = { regions: checkedRegions(flags.region), include: includeFromDisk };
  const limits = { seconds: flags.deepTimeout, megabytes: flags.deepMemory };
  const deep = flags.deep ? new (await import("../deep/deep-validator.ts")).DeepValidator(limits) : undefined;
  const inputs = new Inputs();
  const checked = new Set<Source>();
  const found: (readonly Diagnostic[])[] = [];

  async function check(source: Source): Promise<void> {
    if (checked.has(source)) return;
    checked.add(source);
    found.push(deep ? await deep.validate(source, options) : validate(source, options));
    for (const { child } of annotationsOf(source, "nested-stack")) await check(child);
  }

  for (const argument of distinctArguments(files)) {
    try {
      for (const { source } of await inputs.all(argument)) await check(source);
    } catch (error) {
      found.push(diagnosticsOf(error));
    }
  }
  deep?.stop();

  const diagnostics = found.flat();
  await report(diagnostics, flags.report);
  if (flags.report === "text") {
    const counts = tally(diagnostics);
    if (counts) printError(`${counts}\n`);
    else print(`No problems in ${countOf(checked.size, "template")}\n`);
  }
  return statusOf(diagnostics);
}
