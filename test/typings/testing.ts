// Only compiled. Each line must compile without a cast, unless it is marked as an error.
import { Fn, joinStr, Template } from "stackloom";
import { Role } from "stackloom/aws/iam";
import { Function } from "stackloom/aws/lambda";
import { Queue } from "stackloom/aws/sqs";
import { type FunctionHandler, resolve, resolveSection, resolveValue } from "stackloom/resolver";
import { configurations, type ResolvedResource, resolveStack } from "stackloom/testing";

const template = Template.build((t) => {
  const env = t.parameter("Env", { Type: "String", AllowedValues: ["dev", "prod"] });
  const isProd = t.condition("IsProd", Fn.Equals(env, "prod"));
  const jobs = t.resource("Jobs", Queue({ DelaySeconds: Fn.If(isProd, 60, 0) }));
  return { env, jobs, url: t.output("Url", jobs) };
});
const { env, jobs, url } = template.handles;
const stack = resolveStack(template, { parameters: { Env: "prod" } });

export const delay: number | string | undefined = stack.resource(jobs).Properties.DelaySeconds;
export const tag: string | number | boolean | undefined = stack.resource(jobs).Properties.Tags?.[0]?.Value;
export const subnets: readonly unknown[] | undefined =
  stack.resourcesOfType(Function)[0]?.Properties.VpcConfig?.SubnetIds;
export const named: ResolvedResource[] = stack.resourcesOfType("AWS::IAM::Role");
stack.resource("Jobs").Properties.Anything;
stack.output(url);
// @ts-expect-error no such property
stack.resource(jobs).Properties.Delay;
// @ts-expect-error a role has no such property
stack.resourcesOfType(Role)[0]?.Properties.DelaySeconds;
// @ts-expect-error a parameter is not a resource
stack.resource(env);
// @ts-expect-error a resource is not an output
stack.output(jobs);
// @ts-expect-error no such key in a context
resolveStack(template, { paramters: {} });

export const stages: (string | undefined)[] = [...configurations(template)].map(({ parameters }) => parameters.Env);
for (const context of configurations(template, { region: "eu-west-1" })) resolveStack(template, context);

const upper: FunctionHandler = (operand, { evaluate, fallback }) => {
  const text = evaluate(operand);
  return typeof text === "string" ? text.toUpperCase() : fallback();
};
resolve(template, { resources: (id) => (attribute) => `${id}.${attribute}` }, { functions: { "Fn::Upper": upper } });
resolve({ Resources: { Jobs: { Type: "AWS::SQS::Queue" } } }, {}, { macros: { Same: ({ fragment }) => fragment } });
resolveValue(template, joinStr`${env}-logs`);
resolveValue(template, { Ref: "Env" });
resolveSection(template, "Outputs");
// @ts-expect-error no such section
resolveSection(template, "Output");
// @ts-expect-error a handler cannot be async
resolve(template, {}, { functions: { "Fn::Late": async () => "" } });
