import type { Context, PseudoParameter, Value } from "@stackloom/core";

type Partition = readonly [regionPrefix: string, partition: string, urlSuffix: string];

const COMMERCIAL: Partition = ["", "aws", "amazonaws.com"];
const OTHER_PARTITIONS: readonly Partition[] = [
  ["cn-", "aws-cn", "amazonaws.com.cn"],
  ["us-gov-", "aws-us-gov", "amazonaws.com"],
  ["us-iso-", "aws-iso", "c2s.ic.gov"],
  ["us-isob-", "aws-iso-b", "sc2s.sgov.gov"],
  ["us-isof-", "aws-iso-f", "csp.hci.ic.gov"],
  ["eu-isoe-", "aws-iso-e", "cloud.adc-e.uk"],
  ["eusc-", "aws-eusc", "amazonaws.eu"],
];

function partitionOf(region: string | undefined): Partition | undefined {
  return region === undefined
    ? undefined
    : (OTHER_PARTITIONS.find(([prefix]) => region.startsWith(prefix)) ?? COMMERCIAL);
}

export function isRegionName(text: string): boolean {
  return /^[a-z]+(-[a-z]+)+-\d+$/.test(text);
}

/** What each pseudo parameter is in a context; `undefined` where the context does not say. */
export const PSEUDO_VALUES: Readonly<
  Record<Exclude<PseudoParameter, "AWS::NoValue">, (context: Context) => Value | undefined>
> = {
  "AWS::AccountId": (context) => context.accountId,
  "AWS::NotificationARNs": (context) => context.notificationArns,
  "AWS::Partition": (context) => partitionOf(context.region)?.[1],
  "AWS::Region": (context) => context.region,
  "AWS::StackId": (context) => context.stackId,
  "AWS::StackName": (context) => context.stackName,
  "AWS::URLSuffix": (context) => partitionOf(context.region)?.[2],
};
