import type { Builder } from "stackloom";

/** The parameter that the shop's stacks share. Export names hold it, so both environments fit in one account. */
export function environment(t: Builder) {
  return t.parameter("Env", { Type: "String", AllowedValues: ["dev", "prod"], Default: "dev" });
}
