import { type Diagnostic, TemplateError } from "@stackloom/core";

/** The diagnostics of the TemplateError that an action has to throw. */
export function thrownBy(action: () => unknown): readonly Diagnostic[] {
  try {
    action();
  } catch (error) {
    if (error instanceof TemplateError) return error.diagnostics;
    throw error;
  }
  throw new Error("Nothing was thrown.");
}
