import type { Document, Path } from "@stackloom/core";
import { surveyDocument } from "./survey/document.ts";
import type { Guard, Reference } from "./survey/survey.ts";

export interface Dependency {
  readonly from: { readonly section: "Resources" | "Outputs"; readonly logicalId: string };
  readonly to: string;
  readonly via: Reference["via"];
  readonly attribute: string | undefined;
  readonly path: Path;
  readonly guard: Guard | undefined;
}

/** Every reference from a resource or an output to a declared resource, in all branches. */
export function dependenciesOf(document: Document): Dependency[] {
  return surveyDocument(document).references.flatMap(
    ({ owner: { section, logicalId }, target, via, attribute, path, guard }) =>
      section === "Resources" || section === "Outputs"
        ? [{ from: { section, logicalId }, to: target, via, attribute, path, guard }]
        : [],
  );
}
