import { CallSite } from "../authoring/call-site.ts";
import { requireReadable, withoutMargin } from "./template-literals.ts";

/**
 * Plain text from an indented block: it removes the first line break, and the indentation that all lines share. For text
 * with references in it, use `subStr.dedent`.
 *
 * @example
 * dedent`
 *   def handler(event, context):
 *       return event
 * `
 */
export function dedent(literals: TemplateStringsArray, ...values: readonly (string | number | boolean)[]): string {
  const site = new CallSite(dedent);
  requireReadable(literals, site);
  if (values.some((value) => !["string", "number", "boolean"].includes(typeof value))) {
    throw site.error("dedent takes only strings, numbers and booleans. For references, write subStr.dedent`...`.");
  }
  return String.raw({ raw: withoutMargin(literals) }, ...values);
}
