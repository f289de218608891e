// Only compiled. Each line must compile without a cast, unless it is marked as an error.
import { Fn, Template } from "stackloom";

export default Template.build((t) => {
  const vpc = t.parameter("Vpc", { Type: "AWS::EC2::VPC::Id" });
  const subnets = t.parameter("Subnets", { Type: "List<AWS::EC2::Subnet::Id>" });
  const text = t.parameter("Text", { Type: "String" });
  const rule = t.rule("Network").when(Fn.Not(Fn.Equals(text, "")));

  rule.assert(Fn.EachMemberEquals(Fn.ValueOf(subnets, "VpcId"), vpc));
  rule.assert(Fn.EachMemberIn(Fn.ValueOfAll("AWS::EC2::Subnet::Id", "VpcId"), Fn.RefAll("AWS::EC2::VPC::Id")));
  rule.assert(Fn.Or(Fn.Equals(Fn.ValueOf(vpc, "Tags.Team"), "web"), Fn.Contains(subnets, text)));
  // @ts-expect-error a VPC has no zone
  Fn.ValueOf(vpc, "AvailabilityZone");
  // @ts-expect-error text has no attributes
  Fn.ValueOf(text, "VpcId");
  // @ts-expect-error the attribute of a list is a list
  Fn.Equals(Fn.ValueOf(subnets, "VpcId"), vpc);
  // @ts-expect-error rules have no Fn.Join
  rule.assert(Fn.Equals(Fn.Join("", [text]), "a"));
  // @ts-expect-error only rules have Fn.Contains
  t.condition("Known", Fn.Contains(subnets, text));
  // @ts-expect-error only rules have Fn.ValueOf
  t.output("Team", Fn.ValueOf(vpc, "Tags.Team"));
  // @ts-expect-error the default is not an allowed value
  t.parameter("Env", { Type: "String", AllowedValues: ["dev"], Default: "prod" });
  // @ts-expect-error no such parameter type
  t.parameter("Flag", { Type: "Boolean" });
  return { vpc, subnets };
});
