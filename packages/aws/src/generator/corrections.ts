// What the service specification does not say, or says wrongly.
import type { Shape } from "@stackloom/core";
import { anyOf, type FieldModels, type ResourceModel } from "./model.ts";

/** JSON properties with these names hold IAM policies. Others named `...Policy`, such as `RedrivePolicy`, do not. */
const POLICY_NAMES =
  /^((AssumeRole|Permissions|Resource)?PolicyDocument|(Repository)?PolicyText|AccessPolicies|(Access|AccessPoint|FileSystem|Inline|Key|ModelPackageGroup|NamespaceResource|Resource|S3Access)?Policy)$/;

/** Types whose `Policy` or `PolicyDocument` is in another language, or wraps the policy in a map. */
const OTHER_POLICIES = ["AWS::NetworkManager::CoreNetwork", "AWS::Backup::BackupAccessPoint"];

export function holdsPolicy(type: string, property: string): boolean {
  return POLICY_NAMES.test(property) && !OTHER_POLICIES.includes(type);
}

/** The specification has one tag type for all services, though only some of them require a value. */
export function isTagValueRequired(type: string): boolean {
  return /^AWS::(S3::Bucket|SQS::Queue|SNS::Topic|IAM::(Role|User)|DynamoDB::Table|EC2::(VPC|Subnet|SecurityGroup|Instance))$/.test(
    type,
  );
}

/** The properties for which `aws cloudformation package`, `sam package` or `sam build` take a local path. */
const LOCAL_PATHS: Readonly<Record<string, readonly string[]>> = {
  "AWS::ApiGateway::RestApi": ["BodyS3Location"],
  "AWS::ApiGatewayV2::Api": ["BodyS3Location"],
  "AWS::AppSync::FunctionConfiguration": [
    "CodeS3Location",
    "RequestMappingTemplateS3Location",
    "ResponseMappingTemplateS3Location",
  ],
  "AWS::AppSync::GraphQLSchema": ["DefinitionS3Location"],
  "AWS::AppSync::Resolver": ["CodeS3Location", "RequestMappingTemplateS3Location", "ResponseMappingTemplateS3Location"],
  "AWS::CloudFormation::ModuleVersion": ["ModulePackage"],
  "AWS::CloudFormation::ResourceVersion": ["SchemaHandlerPackage"],
  "AWS::CloudFormation::Stack": ["TemplateURL"],
  "AWS::CodeCommit::Repository": ["Code.S3"],
  "AWS::ElasticBeanstalk::ApplicationVersion": ["SourceBundle"],
  "AWS::Glue::Job": ["Command.ScriptLocation"],
  "AWS::Lambda::Function": ["Code"],
  "AWS::Lambda::LayerVersion": ["Content"],
  "AWS::Serverless::Api": ["DefinitionUri"],
  "AWS::Serverless::Application": ["Location"],
  "AWS::Serverless::Function": ["CodeUri"],
  "AWS::Serverless::GraphQLApi": ["SchemaUri"],
  "AWS::Serverless::HttpApi": ["DefinitionUri"],
  "AWS::Serverless::LayerVersion": ["ContentUri"],
  "AWS::Serverless::StateMachine": ["DefinitionUri"],
  "AWS::StepFunctions::StateMachine": ["DefinitionS3Location"],
};

/** Facts to lay over a type's model. */
const FACTS: Readonly<Record<string, Partial<ResourceModel>>> = {
  "AWS::CloudFormation::CustomResource": { openProperties: true, openAttributes: "" },
  "AWS::CloudFormation::Stack": { openAttributes: "Outputs." },
  "AWS::ServiceCatalog::CloudFormationProvisionedProduct": { openAttributes: "Outputs." },
};

export function corrected(model: ResourceModel): ResourceModel {
  for (const path of LOCAL_PATHS[model.type] ?? []) widen(model, path, "local-path");
  return { ...model, ...FACTS[model.type] };
}

/** Lets the property at a dotted path take one more shape. */
function widen(model: ResourceModel, path: string, shape: Shape): void {
  const keys = path.split(".");
  const name = keys.pop() as string;
  let fields: FieldModels | undefined = model.properties;
  for (const key of keys) {
    const outer: Shape | undefined = fields?.[key]?.shape;
    fields = typeof outer === "object" && "struct" in outer ? model.types[outer.struct] : undefined;
  }
  const field = fields?.[name];
  if (!fields || !field) throw new Error(`${model.type} has no ${path}, so its correction is out of date.`);
  fields[name] = { ...field, shape: anyOf([field.shape, shape]) };
}
