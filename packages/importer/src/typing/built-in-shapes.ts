// The types that core writes by hand, as shapes. A test compiles what the importer makes of each field.
import { type Fields, fieldsOf, POLICY_STRUCTS, type Shape } from "@stackloom/core";
import type { Slot } from "./slot.ts";

const STRINGS: Shape = { anyOf: ["string", { list: "string" }] };
const PRINCIPAL: Shape = { anyOf: ["string", { struct: "Principal" }] };

const types: Readonly<Record<string, Fields>> = {
  PolicyDocument: fieldsOf(
    {
      Version: { enum: ["2012-10-17", "2008-10-17"] },
      Id: "string",
      Statement: { anyOf: [{ struct: "Statement" }, { list: { struct: "Statement" } }] },
    },
    "Statement",
  ),
  Statement: fieldsOf({
    Sid: "string",
    Effect: { enum: ["Allow", "Deny"] },
    Principal: PRINCIPAL,
    NotPrincipal: PRINCIPAL,
    Action: STRINGS,
    NotAction: STRINGS,
    Resource: STRINGS,
    NotResource: STRINGS,
    Condition: { map: { map: STRINGS } },
  }),
  Principal: fieldsOf({ AWS: STRINGS, CanonicalUser: STRINGS, Federated: STRINGS, Service: STRINGS }),

  ...POLICY_STRUCTS,
  "Fn::GetStackOutput": fieldsOf(
    { StackName: "string", OutputName: "string", Region: "string", RoleArn: "string" },
    "StackName",
    "OutputName",
  ),
};

export function builtInSlot(struct: "PolicyDocument" | "CreationPolicy" | "UpdatePolicy" | "Fn::GetStackOutput"): Slot {
  return { shape: { struct }, place: "value", schema: { types } };
}
