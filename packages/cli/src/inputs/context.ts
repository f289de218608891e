import { existsSync } from "node:fs";
import {
  asMap,
  type Context,
  type ContextValue,
  type Document,
  diagnoseAll,
  isError,
  isScalar,
  own,
  type Source,
  TemplateError,
  withValue,
} from "@stackloom/core";
import { checkContext, declaredParameters, resolve } from "@stackloom/resolver";
import { exportsOf, includeFromDisk, readData } from "@stackloom/synth";
import { UsageError } from "../exit.ts";
import { report } from "../report/report.ts";
import { withholdFrames } from "../report/secrets.ts";
import { parametersIn, splitAssignment } from "./parameter-file.ts";
import { checkedRegions } from "./regions.ts";
import type { Inputs } from "./stacks.ts";

/** What `withContextFlags` adds to a command. */
export interface ContextFlags {
  readonly context?: string;
  readonly parameter?: readonly string[];
  readonly parameters?: string;
  readonly region?: string;
  readonly exportsFrom?: readonly string[];
  readonly placeholders?: boolean;
}

export interface Deployment<Sources> {
  readonly context: Context;
  /** The templates, less the defaults that `UsePreviousValue` overrules with a value that nobody here knows. */
  readonly sources: Sources;
}

/** The context that the flags describe for `sources`. `--parameter` wins over `--parameters`, and that over `--context`. */
export async function deploymentFrom<const Sources extends readonly Source[]>(
  flags: ContextFlags,
  inputs: Inputs,
  sources: Sources,
): Promise<Deployment<Sources>> {
  const [region] = checkedRegions(flags.region === undefined ? [] : [flags.region]);
  let context: Context = { ...(await contextFile(flags.context)), ...(region && { region }) };
  const values = new Map<string, ContextValue | undefined>(Object.entries(context.parameters ?? {}));
  if (flags.parameters !== undefined) {
    for (const [name, value] of parametersIn(await dataFile(flags.parameters))) {
      values.set(name, value ?? values.get(name));
    }
  }
  for (const text of flags.parameter ?? []) {
    const assignment = splitAssignment(text);
    if (!assignment) throw new UsageError("--parameter needs a name and a value", "Write --parameter Env=prod.");
    values.set(...assignment);
  }

  const previous = [...values.keys()].filter((name) => values.get(name) === undefined);
  const takenByExporters = new Set<string>();
  for (const argument of flags.exportsFrom ?? []) {
    const [name, file] = (!existsSync(argument) && splitAssignment(argument)) || [undefined, argument];
    const stack = await inputs.one(file);
    const source = withoutDefaults(stack.source, previous);
    // The context's name and id are those of the stack that imports.
    const { stackName, stackId, ...shared } = context;
    const { document } = resolve(
      source,
      { ...shared, ...(name && { stackName: name }), parameters: (parameter) => values.get(parameter) },
      { include: includeFromDisk, placeholders: flags.placeholders ?? false },
    );
    context = {
      ...context,
      exports: { ...exportsOf(document), ...context.exports },
      stackOutputs: { [name ?? stack.name]: knownOutputs(document), ...context.stackOutputs },
    };
    for (const name of declaredParameters(source.document).keys()) takenByExporters.add(name);
  }
  for (const name of takenByExporters) {
    if (!sources.some(({ document }) => own(asMap(document.Parameters), name))) values.delete(name);
  }
  return {
    context: { ...context, ...(values.size > 0 && { parameters: Object.fromEntries(values) }) },
    sources: sources.map((source) => withoutDefaults(source, previous)) as readonly Source[] as Sources,
  };
}

async function dataFile(argument: string): Promise<Source> {
  // This is how the AWS CLI is given the same file.
  const file = argument.replace(/^file:\/\//, "");
  withholdFrames(file);
  const source = readData(file);
  // A key that is given twice would otherwise go unnoticed.
  const repeats = (source.findings ?? []).filter(({ code }) => code === "duplicate-key");
  await report(diagnoseAll(repeats, source));
  return source;
}

async function contextFile(file: string | undefined): Promise<Context> {
  if (file === undefined) return {};
  const source = await dataFile(file);
  const diagnostics = diagnoseAll(checkContext(source), source);
  if (diagnostics.some(isError)) throw new TemplateError(diagnostics);
  await report(diagnostics);
  return source.document as Context;
}

function knownOutputs({ Outputs }: Document): Record<string, string> {
  const known = Object.entries(asMap(Outputs)).flatMap(([name, output]) => {
    const { Value, Condition } = asMap(output);
    return Condition === undefined && isScalar(Value) ? [[name, String(Value)]] : [];
  });
  return Object.fromEntries(known);
}

function withoutDefaults(source: Source, names: readonly string[]): Source {
  const declared = declaredParameters(source.document);
  const document = names
    .filter((name) => declared.get(name)?.default !== undefined)
    .reduce((whole, name) => asMap(withValue(whole, ["Parameters", name, "Default"], undefined)), source.document);
  if (document === source.document) return source;
  return { document, annotations: source.annotations ?? [], locate: (path) => source.locate(path) };
}
