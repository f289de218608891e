// Which properties take nothing but ARNs, and which resources give something else for `Ref`. A warning rests on the two
// together, so both say yes only where they are certain.
import type { Property, Resource } from "@aws-cdk/service-spec-types";

/** Properties whose names and documentation speak of ARNs, and that take a name as well. */
const TAKE_NAMES_TOO =
  /^AWS::((ECS::TaskDefinition|Batch::JobDefinition) \w+RoleArn|CloudWatch::CompositeAlarm ActionsSuppressor|ApiGatewayV2::\w+ (IntegrationUri|Target))$/;

/** Properties that the rule below misses. */
const TAKE_ONLY_ARNS =
  /^AWS::(Lambda::Function (Role|KmsKeyArn|TargetArn)|Lambda::(Permission SourceArn|EventSourceMapping EventSourceArn)|Logs::LogGroup KmsKeyId|CloudWatch::Alarm AlarmActions|CloudTrail::Trail CloudWatchLogsLogGroupArn|EC2::FlowLog LogDestination|KinesisFirehose::DeliveryStream (Role|Bucket|KinesisStream)ARN|CodePipeline::Pipeline RoleArn)$/;

/** Some properties named `...Arn` take a name too, and their documentation then speaks of it. */
export function takesOnlyArns(type: string, name: string, property: Property): boolean {
  if (TAKE_ONLY_ARNS.test(`${type} ${name}`)) return true;
  // Most services hand a key straight to KMS, which takes its id as well.
  if (TAKE_NAMES_TOO.test(`${type} ${name}`) || /kms|KeyArn/i.test(name)) return false;
  const { documentation = "", relationshipRefs = [] } = property;
  const pointsAtArns = relationshipRefs.length > 0 && relationshipRefs.every((ref) => ref.propertyName.endsWith("Arn"));
  const prose = documentation.replace(/Amazon Resource Names?/gi, "ARN");
  return (
    (/arns?$/i.test(name) || pointsAtArns) &&
    /\bARNs?\b/.test(prose) &&
    !/\b(names?|ids?|alias|identifier)\b/i.test(prose)
  );
}

/** Types whose `Ref` is documented as a name or an id, which their identifier's name does not show. */
const REF_IS_NO_ARN =
  /^AWS::(Cognito::UserPool|CodeCommit::Repository|EFS::FileSystem|Events::Rule|RDS::DB(Cluster|Instance))$/;

/** Only where `Ref` certainly yields something else: many identifiers that are called `Id` are ARNs. */
export function arnAttributeOf(resource: Resource): string | undefined {
  const [identifier = "", ...more] = resource.cfnRefIdentifier ?? resource.primaryIdentifier ?? [];
  const isName = more.length === 0 && /(Name|Url|KeyId)$/.test(identifier);
  if (!isName && !REF_IS_NO_ARN.test(resource.cloudFormationType)) return undefined;
  return ["Arn", `${resource.name}Arn`].find((name) => Object.hasOwn(resource.attributes, name));
}
