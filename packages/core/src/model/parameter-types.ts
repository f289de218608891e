/** The parameter types whose values CloudFormation checks against the account. */
export const AWS_PARAMETER_TYPES = [
  "AWS::EC2::AvailabilityZone::Name",
  "AWS::EC2::Image::Id",
  "AWS::EC2::Instance::Id",
  "AWS::EC2::KeyPair::KeyName",
  "AWS::EC2::SecurityGroup::GroupName",
  "AWS::EC2::SecurityGroup::Id",
  "AWS::EC2::Subnet::Id",
  "AWS::EC2::Volume::Id",
  "AWS::EC2::VPC::Id",
  "AWS::Route53::HostedZone::Id",
] as const;

export type AwsParameterType = (typeof AWS_PARAMETER_TYPES)[number];

type ListType = "CommaDelimitedList" | `List<${"String" | Exclude<AwsParameterType, "AWS::EC2::KeyPair::KeyName">}>`;

/** The types for which the caller passes a Parameter Store key, and `Ref` yields the stored value. */
export type SsmParameterType = `AWS::SSM::Parameter::Value<${"String" | AwsParameterType | ListType}>`;

export type ListParameterType = ListType | "List<Number>" | `AWS::SSM::Parameter::Value<${ListType}>`;

/** Every `Type` that a parameter can have. */
export type ParameterType =
  "String" | "Number" | "AWS::SSM::Parameter::Name" | AwsParameterType | ListParameterType | SsmParameterType;

const LISTED = ["String", ...AWS_PARAMETER_TYPES.filter((type) => type !== "AWS::EC2::KeyPair::KeyName")];
const STORABLE = ["String", "CommaDelimitedList", ...AWS_PARAMETER_TYPES, ...LISTED.map((type) => `List<${type}>`)];

export const PARAMETER_TYPES: readonly string[] = [
  ...STORABLE,
  "Number",
  "List<Number>",
  "AWS::SSM::Parameter::Name",
  ...STORABLE.map((type) => `AWS::SSM::Parameter::Value<${type}>`),
];

export function isListType(type: string): boolean {
  return type.includes("List<") || type.includes("CommaDelimitedList");
}

export function isSsmType(type: string): boolean {
  return type.startsWith("AWS::SSM::Parameter::Value<");
}

/** `T` of `List<T>`, and any other type as it is. */
export function memberType(type: string): string {
  return /^List<(.*)>$/.exec(type)?.[1] ?? type;
}

/** What `Fn::ValueOf` and `Fn::ValueOfAll` can ask of each type, besides `Tags.<key>`. */
export const RULE_ATTRIBUTES = {
  "AWS::EC2::VPC::Id": ["DefaultNetworkAcl", "DefaultSecurityGroup"],
  "AWS::EC2::Subnet::Id": ["AvailabilityZone", "VpcId"],
  "AWS::EC2::SecurityGroup::Id": [],
} as const;

/** The names of the eight pseudo parameters. */
export const PseudoParameters = [
  "AWS::AccountId",
  "AWS::NotificationARNs",
  "AWS::NoValue",
  "AWS::Partition",
  "AWS::Region",
  "AWS::StackId",
  "AWS::StackName",
  "AWS::URLSuffix",
] as const;

export type PseudoParameter = (typeof PseudoParameters)[number];

export function isPseudoParameter(name: string): name is PseudoParameter {
  return (PseudoParameters as readonly string[]).includes(name);
}
