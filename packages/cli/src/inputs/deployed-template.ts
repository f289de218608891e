import { isMap, type Source, TemplateError } from "@stackloom/core";
import { read } from "@stackloom/synth";
import { concealDefaults, withholdFrames } from "../report/secrets.ts";
import type { Stack } from "./stacks.ts";

/**
 * The template of a stack, or the one within what `aws cloudformation get-template` prints. That has a JSON template as
 * an object, and a YAML template as a string.
 */
export function deployedTemplate({ source, file }: Pick<Stack, "source" | "file">): Source {
  const { TemplateBody: body, Resources } = source.document;
  if (Resources !== undefined) return source;
  if (isMap(body)) return concealDefaults({ document: body, locate: (path) => source.locate(`/TemplateBody${path}`) });
  if (typeof body !== "string") return source;

  // The whole template is on one line of the file, NoEcho defaults and all.
  withholdFrames(file);
  const location = source.locate("/TemplateBody");
  try {
    const inner = read(body, { file });
    return { document: inner.document, locate: () => location, comments: () => inner.comments?.() ?? new Map() };
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    throw new TemplateError(
      error.diagnostics.map(({ line = 1, ...found }) => ({
        ...found,
        ...location,
        message: `${found.message} (line ${line} of TemplateBody)`,
      })),
    );
  }
}
