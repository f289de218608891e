import { type Diagnostic, diagnoseAll, type Input, TemplateError, toSource } from "@stackloom/core";
import { writeModule } from "./module/write-module.ts";
import { refusals } from "./refusals.ts";
import { formatModule } from "./syntax/format.ts";

export interface ImportedTemplate {
  /** A stack module, whose default export synthesizes to the same template. */
  readonly text: string;
  /** Warnings: what reading the template gave cause for, and each fault that has a `FIXME` in the text. */
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Writes a template as a stack in TypeScript.
 *
 * @throws TemplateError if no stack can express the template, as when a section is not a map.
 * @example
 * const { text, diagnostics } = await importTemplate(readFile("network.yaml"));
 */
export async function importTemplate(input: Input): Promise<ImportedTemplate> {
  const source = toSource(input);
  const refused = refusals(source.document);
  if (refused.length > 0) throw new TemplateError(diagnoseAll(refused, source));
  const { code, findings } = writeModule(source);
  // The stack has the aliases written out, so they are no longer a concern.
  const read = (source.findings ?? []).filter((finding) => finding.code !== "yaml-alias");
  return { text: await formatModule(code), diagnostics: diagnoseAll([...read, ...findings], source) };
}
