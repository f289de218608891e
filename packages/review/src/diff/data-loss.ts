import { schemaOf } from "@stackloom/aws";
import { asMap, type Value, type ValueMap } from "@stackloom/core";

/** On any other type, CloudFormation reads `Snapshot` as `Delete`. */
export const TAKES_SNAPSHOTS: ReadonlySet<string> = new Set([
  "AWS::DocDB::DBCluster",
  "AWS::EC2::Volume",
  "AWS::ElastiCache::CacheCluster",
  "AWS::ElastiCache::ReplicationGroup",
  "AWS::Neptune::DBCluster",
  "AWS::RDS::DBCluster",
  "AWS::RDS::DBInstance",
  "AWS::Redshift::Cluster",
]);

export function defaultDeletionPolicy({ Type, Properties }: ValueMap): string {
  const standsAlone = Type === "AWS::RDS::DBInstance" && asMap(Properties).DBClusterIdentifier === undefined;
  return standsAlone || Type === "AWS::RDS::DBCluster" ? "Snapshot" : "Delete";
}

export function retains(policy: Value | undefined): boolean {
  return policy === "Retain" || policy === "RetainExceptOnCreate";
}

/** Whether data is gone once CloudFormation is rid of a resource under this policy. An unknown policy keeps nothing. */
export function losesData(type: string, policy: Value | undefined): boolean {
  return schemaOf(type)?.stateful === true && !retains(policy) && !(policy === "Snapshot" && TAKES_SNAPSHOTS.has(type));
}
