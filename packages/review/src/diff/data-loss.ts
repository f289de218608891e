import { schemaOf } from "@stackloom/aws";
import { asMap, type Value, type ValueMap } from "@stackloom/core";

export function defaultDeletionPolicy({ Type, Properties }: ValueMap): string {
  const standsAlone = Type === "AWS::RDS::DBInstance" && asMap(Properties).DBClusterIdentifier === undefined;
  return standsAlone || Type === "AWS::RDS::DBCluster" ? "Snapshot" : "Delete";
}

export function retains(policy: Value | undefined): boolean {
  return policy === "Retain" || policy === "RetainExceptOnCreate";
}

/** Whether data is gone once CloudFormation is rid of a resource under this policy. An unknown policy keeps nothing. */
export function losesData(type: string, policy: Value | undefined): boolean {
  const { stateful = false, snapshots } = schemaOf(type) ?? {};
  return stateful && !retains(policy) && !(policy === "Snapshot" && snapshots);
}
