import { graph, graphToDot, graphToMermaid, graphToSvg } from "@stackloom/review";
import { includeFromDisk } from "@stackloom/synth";
import { type Exit, statusOf } from "../exit.ts";
import { type ContextFlags, deploymentFrom } from "../inputs/context.ts";
import { deployedTemplate } from "../inputs/deployed-template.ts";
import { Inputs } from "../inputs/stacks.ts";
import { report } from "../report/report.ts";
import { printData } from "../terminal/output.ts";

const PRINTERS = { mermaid: graphToMermaid, dot: graphToDot, svg: graphToSvg } as const;

interface GraphFlags extends ContextFlags {
  readonly format: "mermaid" | "dot" | "svg";
}

export async function graphCommand(file: string, { format, ...flags }: GraphFlags): Promise<Exit> {
  const inputs = new Inputs();
  const { context, sources } = await deploymentFrom(flags, inputs, [deployedTemplate(await inputs.one(file))]);
  const hasContext = Object.keys(flags).length > 0;
  const drawn = graph(sources[0], hasContext ? context : undefined, { include: includeFromDisk });
  await report(drawn.diagnostics);
  printData(await PRINTERS[format](drawn));
  return statusOf(drawn.diagnostics);
}
