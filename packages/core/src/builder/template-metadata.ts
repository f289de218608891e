// The parts of a template's Metadata that the builder writes.
import type { Intake } from "../authoring/intake.ts";
import type { Declared } from "../authoring/origin.ts";
import { CODES, isCode } from "../model/codes.ts";
import { NO_VALUES } from "../model/document.ts";
import { didYouMean } from "../model/wording.ts";
import type { Recipe } from "./recipe.ts";

export const CONSOLE_INTERFACE = "AWS::CloudFormation::Interface";

/** The key of Metadata under which `suppress` lists `{ declaration?, code, reason }`. Templates store this. */
export const OWN_METADATA = "stackloom";

export function addSuppression(
  recipe: Recipe,
  intake: Intake,
  code: string,
  reason: string,
  declaration?: string,
): void {
  if (!isCode(code)) {
    throw intake.site.error(
      `There is no diagnostic code ${code}. ${didYouMean(code, Object.keys(CODES)) ?? ""}`.trim(),
    );
  }
  if (!reason?.trim()) throw intake.site.error("A suppression needs a reason, for whoever reads it next.");
  const entry = recipe.ensure(["Metadata", OWN_METADATA], NO_VALUES, intake);
  recipe.append(entry, ["suppress"], intake.copy({ declaration, code, reason }), intake);
}

export function addParameterGroup(recipe: Recipe, intake: Intake, label: string, names: readonly unknown[]): void {
  const entry = consoleInterface(recipe, intake);
  recipe.append(entry, ["ParameterGroups"], intake.copy({ Label: { default: label }, Parameters: names }), intake);
}

export function consoleInterface(recipe: Recipe, intake: Intake): Declared {
  return recipe.ensure(["Metadata", CONSOLE_INTERFACE], NO_VALUES, intake);
}
