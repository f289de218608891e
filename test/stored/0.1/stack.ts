import { AWS, DynamicReference, Fn, joinStr, subStr, Template, unchecked } from "stackloom";
import { Topic } from "stackloom/aws/sns";
import { Queue } from "stackloom/aws/sqs";

const base = Template.build((t) => {
  t.description("Stored by a user of 0.1");
  const env = t.parameter("Env", { Type: "String", AllowedValues: ["dev", "prod"], Default: "dev" }).label("Stage");
  const subnets = t.parameter("Subnets", { Type: "List<AWS::EC2::Subnet::Id>" });
  t.parameter("Legacy", { Type: "String", Default: "" }).suppress("unused-declaration", "The pipeline passes it");
  t.mapping("Spare", { a: { b: 1 } });
  t.suppress("unused-declaration", "Spare is kept for the next stage");
  t.rule("OneVpc").assert(Fn.EachMemberEquals(Fn.ValueOf(subnets, "VpcId"), "vpc-1"), "Use vpc-1");

  const delays = t.mapping("Delays", { dev: { Seconds: 0 }, prod: { Seconds: 30 } });
  const isProd = t.condition("IsProd", Fn.Equals(env, "prod"));
  const alerts = t.resource("Alerts", Topic({ DisplayName: DynamicReference.ssm("/team") })).when(isProd);
  const jobs = t.resource(
    "Jobs",
    Queue({ DelaySeconds: Fn.FindInMap(delays, env, "Seconds"), ...unchecked({ Newer: true }) }),
  );

  t.output("Alerts", Fn.If(isProd, alerts, "none"));
  t.output("Jobs", jobs.attrs.Arn).exportAs(joinStr`${env}-jobs`);
  t.output("Place", subStr`${AWS.AccountId} ${AWS.Region} ${AWS.StackName} ${AWS.StackId}`);
  t.output("Shared", Fn.ImportValue("shared-vpc"));
  t.output("Remote", Fn.GetStackOutput({ StackName: "network", OutputName: "VpcId" }));
  t.listOutput("Topics", AWS.NotificationARNs);
  t.listOutput("Zones", Fn.GetAZs());
  return { jobs };
});

export default base.extend((t, { jobs }) => {
  t.edit(jobs).retain();
});
