// Only compiled. Each line must compile without a cast, unless it is marked as an error.
import { AWS, Fn, subStr, Template } from "stackloom";
import { AutoScalingGroup } from "stackloom/aws/autoscaling";
import { Queue } from "stackloom/aws/sqs";

export const child = Template.build((t) => ({
  env: t.parameter("Env", { Type: "String", AllowedValues: ["dev", "prod"] }),
  size: t.parameter("Size", { Type: "Number", Default: 1 }),
  subnets: t.parameter("Subnets", { Type: "List<AWS::EC2::Subnet::Id>", Default: "" }),
  sizes: t.mapping("Sizes", { dev: { Size: 1 } }),
  rule: t.rule("Rule"),
  jobs: t.resource("Jobs", Queue()),
  url: t.output("Url", "u").exportAs("url"),
  zones: t.listOutput("Zones", Fn.GetAZs()).exportAs("zones").description("d"),
  hidden: t.output("Hidden", "h"),
}));

export const parent = Template.build((t) => {
  const nested = t.nestedStack("Child", child, { Env: "dev", Size: AWS.NoValue, Subnets: ["a"] });
  Queue({ QueueName: nested.attrs["Outputs.Url"] });
  // @ts-expect-error no such output
  nested.attrs["Outputs.Uri"];
  // @ts-expect-error Env has no default
  t.nestedStack("A", child, {});
  // @ts-expect-error not an allowed value
  t.nestedStack("B", child, { Env: "test" });
  // @ts-expect-error no such parameter
  t.nestedStack("C", child, { Env: "dev", Sise: 1 });

  const { url, zones, hidden } = child.handles;
  AutoScalingGroup({ MinSize: Fn.ImportValue(url), MaxSize: 1, AvailabilityZones: Fn.ImportValue(zones) });
  // @ts-expect-error a list is no string
  Queue({ QueueName: Fn.ImportValue(zones) });
  // @ts-expect-error not exported
  Fn.ImportValue(hidden);
  // @ts-expect-error an output is no value
  Queue({ QueueName: url });
  // @ts-expect-error an output is text
  t.output("List", Fn.GetAZs());
  return { nested };
});

export const extended = child.extend((t, { jobs, env, size }) => {
  t.edit(jobs).set({ DelaySeconds: size, QueueName: undefined }).retain();
  t.edit(env).set({ Default: "prod", Description: undefined });
  // @ts-expect-error no such property
  t.edit(jobs).set({ Delay: 1 });
  // @ts-expect-error words are no number
  t.edit(jobs).set({ DelaySeconds: env });
  // @ts-expect-error the type of a parameter stays
  t.edit(env).set({ Type: "Number" });
  // @ts-expect-error not a policy
  t.edit(jobs).deletionPolicy("Keep");
  // @ts-expect-error a parameter is no dependency
  t.edit(jobs).dependsOn(env);
});

export const { jobs, env } = extended.handles;
export const arn = jobs.attrs.Arn;
export const definition = Queue();
export const values = [Fn.Join("", [env]), Fn.If("C", 1, AWS.NoValue), Fn.Equals(env, "dev"), Fn.GetAZs()] as const;
export const size = Fn.FindInMap(child.handles.sizes, "dev", "Size");
export const texts = [subStr`${jobs}`, Fn.Select(0, Fn.Split(",", env)), Fn.Length([1]), Fn.ImportValue("a")] as const;
export const macro = Fn.Transform({ Name: "Macro" });
export const pseudo = AWS;
