// Checks each use of a name against what is declared.
import { conversionHint, isPseudoParameter, type Path, PseudoParameters } from "@stackloom/core";
import type { Position } from "./expressions.ts";
import type { Declaration, Reference, Survey, Want } from "./survey.ts";

export const ANYTHING: Want = { kind: "any", by: "" };

const WANTED = { scalar: "a string", scalars: "a list", list: "a list", test: "a condition", any: "" } as const;

const RESOURCE_BANS = {
  policy: "a deletion or replacement policy is settled before any resource exists",
  name: "the name of an export or of an Fn::ImportValue is settled before any resource exists",
  condition: "conditions can use only parameters, pseudo parameters and mappings",
  rule: "rules can use only parameters and pseudo parameters",
} as const;

/** Reports a value of the wrong kind, unless it stands where it can never count. Returns whether it fits. */
export function requireKind(
  survey: Survey,
  found: "scalar" | "list" | "map" | "test",
  words: string,
  want: Want,
  path: Path,
  { guard }: Position,
): boolean {
  const wanted = want.kind === "scalars" ? "list" : want.kind;
  if (wanted === "any" ? found !== "test" : found === wanted) return true;
  const hint = conversionHint(found, wanted);
  const message =
    want.kind === "any"
      ? `${words} yields a condition, where a value is wanted`
      : `${want.by} takes ${WANTED[want.kind]} here, not ${words}`;
  survey.findings.push({ code: "wrong-type", path, message, hint, guard });
  return false;
}

/** Checks a use of a parameter or a resource, and records it. Returns false if it is wrong in every configuration. */
export function useName(
  survey: Survey,
  via: Reference["via"],
  target: string,
  attribute: string | undefined,
  want: Want,
  path: Path,
  at: Position,
): boolean {
  const { names } = survey;
  const reference: Reference = { owner: at.owner, path, guard: at.guard, target, via, attribute, want };
  const takesParameter = via === "Ref" || (via === "Fn::Sub" && attribute === undefined);
  const parameter = names.parameters.get(target);

  if (takesParameter && (parameter || isPseudoParameter(target) || at.identifiers.includes(target))) {
    if (parameter) survey.parameterUses.push(reference);
    const isList = parameter ? parameter.isList : target === "AWS::NotificationARNs";
    // A loop's member is text, and may well be the text "true".
    if (target === "AWS::NoValue" || (!isList && (want.kind === "scalar" || want.kind === "any"))) return true;
    return (
      requireKind(
        survey,
        isList ? "list" : "scalar",
        `the ${isList ? "list" : "string"} parameter ${target}`,
        want,
        path,
        at,
      ) || at.guard !== undefined
    );
  }

  if (!names.in("Resources").has(target)) {
    if (names.mayBeGenerated("Resources", target) || (takesParameter && names.mayBeGenerated("Parameters", target)))
      return true;
    const candidates = (): string[] => [
      ...names.in("Resources").keys(),
      ...(takesParameter ? [...names.parameters.keys(), ...PseudoParameters] : []),
    ];
    const escaped =
      via === "Fn::Sub"
        ? `To keep it as text, write \${!${attribute === undefined ? target : `${target}.${attribute}`}}.`
        : undefined;
    const dotted =
      via === "Ref" && names.in("Resources").has(target.split(".")[0] ?? "")
        ? "To read an attribute, use Fn::GetAtt."
        : undefined;
    const message = `${via} refers to ${target}, which is ${parameter ? "a parameter and not a resource" : "not declared"}`;
    survey.report(
      "undeclared-name",
      path,
      message,
      dotted ?? (parameter ? undefined : survey.didYouMean(target, candidates)) ?? escaped,
    );
    return false;
  }

  if (at.place !== "value") {
    survey.report(
      "misplaced-function",
      path,
      `${via} refers to the resource ${target}, but ${RESOURCE_BANS[at.place]}`,
    );
    return false;
  }
  survey.references.push(reference);
  return (
    !takesParameter ||
    want.kind === "scalar" ||
    want.kind === "any" ||
    requireKind(survey, "scalar", `the Ref of ${target}`, want, path, at) ||
    at.guard !== undefined
  );
}

export function useCondition(survey: Survey, via: string, name: string, path: Path, owner: Declaration): boolean {
  const conditions = survey.names.in("Conditions");
  survey.usedConditions.add(name);
  if (owner.section === "Conditions" && conditions.has(name)) survey.conditionNeeds.get(owner.logicalId)?.push(name);
  if (conditions.has(name) || survey.names.mayBeGenerated("Conditions", name)) return true;
  survey.report(
    "undeclared-name",
    path,
    `${via} names the condition ${name}, which is not declared`,
    survey.didYouMean(name, () => conditions.keys()),
  );
  return false;
}

export function useMapping(survey: Survey, name: string, path: Path): boolean {
  const mappings = survey.names.in("Mappings");
  survey.usedMappings.add(name);
  if (mappings.has(name) || survey.names.mayBeGenerated("Mappings", name)) return true;
  survey.report(
    "undeclared-name",
    path,
    `Fn::FindInMap names the mapping ${name}, which is not declared`,
    survey.didYouMean(name, () => mappings.keys()),
  );
  return false;
}
