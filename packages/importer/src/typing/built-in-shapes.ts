// The types that core writes by hand, as shapes. A test compiles what the importer makes of each field.
import type { Field, Fields, Shape } from "@stackloom/core";
import type { Slot } from "./slot.ts";

function fields(shapes: Readonly<Record<string, Shape>>, ...required: readonly string[]): Fields {
  const entries = Object.entries(shapes).map(([name, shape]): [string, Field] => [
    name,
    required.includes(name) ? { shape, required: true } : { shape },
  ]);
  return Object.fromEntries(entries);
}

const STRINGS: Shape = { anyOf: ["string", { list: "string" }] };
const PRINCIPAL: Shape = { anyOf: ["string", { struct: "Principal" }] };

const types: Readonly<Record<string, Fields>> = {
  PolicyDocument: fields(
    {
      Version: { enum: ["2012-10-17", "2008-10-17"] },
      Id: "string",
      Statement: { anyOf: [{ struct: "Statement" }, { list: { struct: "Statement" } }] },
    },
    "Statement",
  ),
  Statement: fields({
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
  Principal: fields({ AWS: STRINGS, CanonicalUser: STRINGS, Federated: STRINGS, Service: STRINGS }),

  CreationPolicy: fields({
    AutoScalingCreationPolicy: { struct: "AutoScalingCreationPolicy" },
    ResourceSignal: { struct: "ResourceSignal" },
    StartFleet: "boolean",
  }),
  AutoScalingCreationPolicy: fields({ MinSuccessfulInstancesPercent: "number" }),
  ResourceSignal: fields({ Count: "number", Timeout: "string" }),

  UpdatePolicy: fields({
    AutoScalingReplacingUpdate: { struct: "AutoScalingReplacingUpdate" },
    AutoScalingRollingUpdate: { struct: "AutoScalingRollingUpdate" },
    AutoScalingScheduledAction: { struct: "AutoScalingScheduledAction" },
    CodeDeployLambdaAliasUpdate: { struct: "CodeDeployLambdaAliasUpdate" },
    EnableVersionUpgrade: "boolean",
    RestartAfterUpdate: "boolean",
    StopBeforeUpdate: "boolean",
    UseOnlineResharding: "boolean",
  }),
  AutoScalingReplacingUpdate: fields({ WillReplace: "boolean" }),
  AutoScalingRollingUpdate: fields({
    MaxBatchSize: "number",
    MinActiveInstancesPercent: "number",
    MinInstancesInService: "number",
    MinSuccessfulInstancesPercent: "number",
    PauseTime: "string",
    SuspendProcesses: { list: "string" },
    WaitOnResourceSignals: "boolean",
  }),
  AutoScalingScheduledAction: fields({ IgnoreUnmodifiedGroupSizeProperties: "boolean" }),
  CodeDeployLambdaAliasUpdate: fields(
    {
      AfterAllowTrafficHook: "string",
      ApplicationName: "string",
      BeforeAllowTrafficHook: "string",
      DeploymentGroupName: "string",
    },
    "ApplicationName",
    "DeploymentGroupName",
  ),

  "Fn::GetStackOutput": fields(
    { StackName: "string", OutputName: "string", Region: "string", RoleArn: "string" },
    "StackName",
    "OutputName",
  ),
};

export function builtInSlot(struct: "PolicyDocument" | "CreationPolicy" | "UpdatePolicy" | "Fn::GetStackOutput"): Slot {
  return { shape: { struct }, place: "value", schema: { types } };
}
