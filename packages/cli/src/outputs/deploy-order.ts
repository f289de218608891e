import { type Diagnostic, isError, isList, isMap, placeOf, type Value } from "@stackloom/core";
import { checkStacks } from "@stackloom/synth";
import type { Stack } from "../inputs/stacks.ts";

export interface Together {
  readonly diagnostics: readonly Diagnostic[];
  /** The stacks in which the errors lie. */
  readonly faulty: readonly Stack[];
  /** Only if there are imports, without which any order will do. */
  readonly order: readonly string[] | undefined;
}

/** Checks the imports and exports of the stacks of one run against each other. */
export function checkTogether(
  loaded: readonly Stack[],
  { validate }: { readonly validate: boolean },
): Together | undefined {
  // One template that is exported under two names is one stack.
  const stacks = [...new Map(loaded.map((stack) => [stack.source, stack])).values()];
  if (!validate || stacks.length < 2) return undefined;
  const { order, diagnostics } = checkStacks(stacks);
  const errors = diagnostics.filter(isError);
  return {
    diagnostics,
    faulty: loaded.filter(({ source }) =>
      errors.some((found) => placeOf(source.locate(found.path) ?? {}) === placeOf(found)),
    ),
    order: stacks.some(({ source }) => hasImport(source.document)) ? order : undefined,
  };
}

function hasImport(value: Value): boolean {
  if (isList(value)) return value.some(hasImport);
  return (
    isMap(value) &&
    ("Fn::ImportValue" in value || "Fn::GetStackOutput" in value || Object.values(value).some(hasImport))
  );
}
