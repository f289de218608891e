import {
  childPath,
  describeValue,
  didYouMean,
  isGenerator,
  isMap,
  isScalar,
  type Path,
  suggest,
  TRANSFORM,
  type Value,
  type ValueMap,
} from "@stackloom/core";
import type { Survey } from "./survey.ts";

export interface Form {
  readonly required?: readonly string[];
  readonly optional?: readonly string[];
  /** Replaces the list of choices as the hint for an unknown key. */
  readonly hint?: string;
  /** The service is known to let unknown keys pass here. */
  readonly isLenient?: boolean;
}

/** Checks that a value is a map with the keys of a form, and returns it if it is a map at all. */
export function requireForm(
  survey: Survey,
  value: Value,
  subject: string,
  path: Path,
  form: Form,
): ValueMap | undefined {
  if (!isMap(value)) {
    survey.report("invalid-structure", path, `${subject} must be a map, not ${describeValue(value)}`);
    return undefined;
  }
  const { required = [], optional = [] } = form;
  let isOpen = false;
  for (const key of Object.keys(value)) {
    if (required.includes(key) || optional.includes(key)) continue;
    if (isGenerator(key)) isOpen = true;
    else {
      const known = [...required, ...optional];
      const hint = didYouMean(key, known) ?? form.hint ?? suggest(key, known);
      if (form.isLenient)
        survey.warn(
          "invalid-structure",
          childPath(path, key),
          `${subject} has the key ${key}, which means nothing`,
          hint,
        );
      else survey.report("invalid-structure", childPath(path, key), `${subject} cannot have the key ${key}`, hint);
    }
  }
  for (const key of required) {
    if (!isOpen && !Object.hasOwn(value, key)) survey.report("invalid-structure", path, `${subject} lacks ${key}`);
  }
  return value;
}

/** Checks a value that no function may compute. */
export function requireText(survey: Survey, value: Value | undefined, subject: string, path: Path): void {
  if (value === undefined || isScalar(value) || (isMap(value) && TRANSFORM in value)) return;
  survey.report("invalid-structure", path, `${subject} must be literal text, not ${describeValue(value)}`);
}
