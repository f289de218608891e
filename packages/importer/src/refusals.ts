import {
  asMap,
  callName,
  DECLARATION_KINDS,
  type Document,
  describeValue,
  type Finding,
  isGenerator,
  isMap,
  pathOf,
  SECTIONS,
} from "@stackloom/core";

const MAPS = [...Object.keys(DECLARATION_KINDS), "Metadata", "Globals", "Hooks"];

/** What no stack can express, so that importing the document would lose it. */
export function refusals(document: Document): Finding[] {
  const found: Finding[] = [];
  const refuse = (keys: readonly string[], message: string, code: Finding["code"] = "invalid-structure"): void => {
    found.push({ code, message, path: pathOf(keys) });
  };

  if (
    !SECTIONS.some((name) => name !== "Description" && Object.hasOwn(document, name)) &&
    !Object.keys(document).some(isGenerator)
  ) {
    refuse([], "This is neither a template, which has Resources, nor a registry schema, which has a typeName");
  }
  const version = document.AWSTemplateFormatVersion;
  if (version !== undefined && version !== "2010-09-09") {
    refuse(
      ["AWSTemplateFormatVersion"],
      `AWSTemplateFormatVersion must be "2010-09-09", not ${describeValue(version)}`,
    );
  }
  for (const name of MAPS) {
    const section = document[name] ?? {};
    if (!isMap(section)) refuse([name], `${name} must be a map, not ${describeValue(section)}`);
  }
  for (const parent of [[], ...MAPS.map((name) => [name])]) {
    for (const key of Object.keys(parent[0] === undefined ? document : asMap(document[parent[0]]))) {
      const isCall = callName({ [key]: null }) !== undefined && !isGenerator(key);
      const isDeclaration = key === "Ref" && Object.hasOwn(DECLARATION_KINDS, parent[0] ?? "");
      if (isCall && !isDeclaration)
        refuse(
          [...parent, key],
          `${key} cannot stand among the entries of ${parent[0] ?? "a template"}`,
          "misplaced-function",
        );
    }
  }
  for (const logicalId of Object.keys(asMap(document.Parameters))) {
    if (isGenerator(logicalId) || !Object.hasOwn(asMap(document.Resources), logicalId)) continue;
    refuse(["Resources", logicalId], `${logicalId} is both a parameter and a resource`, "duplicate-logical-id");
  }
  return found;
}
