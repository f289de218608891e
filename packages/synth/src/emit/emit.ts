import { type Input, printJson } from "@stackloom/core";
import { toCheckedSource } from "./checked-source.ts";
import { printYaml } from "./print-yaml.ts";

export type Format = "yaml" | "json";

export interface EmitOptions {
  /** YAML, unless it says otherwise. */
  readonly format?: Format | undefined;
  /** Leaves out the indentation, for a template that is close to a size limit. */
  readonly minify?: boolean | undefined;
}

/**
 * Prints a template as YAML or JSON, without checking it. The same template always gives the same text.
 *
 * @example
 * emit(Template.build((t) => t.resource("Jobs", Queue())));
 * // Resources:
 * //   Jobs:
 * //     Type: AWS::SQS::Queue
 */
export function emit(input: Input, { format = "yaml", minify = false }: EmitOptions = {}): string {
  const { document } = toCheckedSource(emit, input);
  if (format === "json") return `${printJson(document, minify ? "" : "  ")}\n`;
  if (format === "yaml") return printYaml(document, minify);
  throw new TypeError(`The format must be "yaml" or "json", not ${JSON.stringify(format)}.`);
}
