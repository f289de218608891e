import {
  type Context,
  childPath,
  describeValue,
  type Finding,
  isList,
  isMap,
  isScalar,
  own,
  type Path,
  type Source,
  suggest,
  type Value,
} from "@stackloom/core";

type Layout = "text" | "scalar" | "value" | "texts" | { readonly by: Layout };

const LAYOUTS: Readonly<Record<keyof Context, Layout>> = {
  parameters: { by: "value" },
  region: "text",
  accountId: "text",
  stackName: "text",
  stackId: "text",
  notificationArns: "texts",
  availabilityZones: { by: "texts" },
  resources: { by: { by: "value" } },
  exports: { by: "scalar" },
  stackOutputs: { by: { by: "scalar" } },
  ssm: { by: "value" },
  account: { by: { by: { by: "scalar" } } },
};

const WORDS = {
  text: "a string",
  scalar: "a string",
  value: "a string or a list of strings",
  texts: "a list of strings",
} as const;

/** What is wrong with the shape of a context that was read from a file. No message shows a value: it may be a secret. */
export function checkContext({ document }: Source): Finding[] {
  const findings: Finding[] = [];
  function check(value: Value, layout: Layout, path: Path): void {
    const isTexts = isList(value) && value.every(isScalar);
    const fits = {
      text: typeof value === "string",
      scalar: isScalar(value),
      value: isScalar(value) || isTexts,
      texts: isTexts,
    };
    if (typeof layout === "string" ? fits[layout] : isMap(value)) {
      if (typeof layout === "object")
        for (const [key, item] of Object.entries(value as object)) check(item, layout.by, childPath(path, key));
      return;
    }
    const message = `${path.slice(1)} in a context must be ${typeof layout === "string" ? WORDS[layout] : "a map"}`;
    findings.push({
      code: "invalid-context",
      path,
      message,
      hint: layout === "text" && isScalar(value) ? "Put it in quotes." : undefined,
    });
  }

  if (!isMap(document))
    return [{ code: "invalid-context", path: "", message: `A context must be a map, not ${describeValue(document)}` }];
  for (const [key, value] of Object.entries(document)) {
    const layout = own<Layout>(LAYOUTS, key);
    const path = childPath("", key);
    if (layout) check(value, layout, path);
    else
      findings.push({
        code: "invalid-context",
        path,
        message: `A context has no key ${key}`,
        hint: suggest(key, Object.keys(LAYOUTS)),
      });
  }
  return findings;
}
