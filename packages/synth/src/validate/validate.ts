import { type Diagnostic, diagnoseAll, type Finding, type Input, toSource } from "@stackloom/core";
import { allowingForMacros, declaredParameters, expand, type IncludeReader, surveyDocument } from "@stackloom/resolver";

export interface ValidateOptions {
  /** The regions that the stack is deployed to. Mappings keyed by region must then hold each of them. */
  readonly regions?: readonly string[] | undefined;
  /** Reads the local files that `AWS::Include` names. Without it, includes stay as they are written. */
  readonly include?: IncludeReader | undefined;
  /** @internal What other checks have found. The template's suppressions apply to these as well. */
  readonly extraFindings?: readonly Finding[] | undefined;
}

/** Checks a template, and returns what is wrong with it in the order in which it was written. */
export function validate(input: Input, options: ValidateOptions = {}): Diagnostic[] {
  const source = toSource(input);
  const environment = { parameters: declaredParameters(source.document), context: {}, parameterValue: () => undefined };
  const expansion = expand(source, environment, { include: options.include });
  const { findings, names } = surveyDocument(expansion.document);
  const surveyed = findings.filter(({ guard }) => !guard).map((finding) => allowingForMacros(finding, names));
  return diagnoseAll(
    [...(source.findings ?? []), ...expansion.faults, ...surveyed, ...(options.extraFindings ?? [])],
    expansion,
  );
}
