// Only compiled. Each line must compile without a cast, unless it is marked as an error.
import {
  AWS,
  type Builder,
  customResource,
  Fn,
  type Resolvable,
  resourceType,
  Template,
  type WithIntrinsics,
} from "stackloom";
import { Queue } from "stackloom/aws/sqs";

type Options = WithIntrinsics<{ Name: string; Tier?: "hot" | "cold"; Limits?: { Days: number }[]; Zones?: string[] }>;
declare function configure(options: Options): void;

export function queue(t: Builder, name: Resolvable<string>, delay: Resolvable<number>, fifo: Resolvable<boolean>) {
  return t.resource("Jobs", Queue({ QueueName: name, DelaySeconds: delay, FifoQueue: fifo }));
}

export const Lookup = customResource<{ Name: string; Ttl?: number }, { Id: string; Servers: string[] }>(
  "Custom::Lookup",
);
export const Anything = resourceType("Acme::Any::Thing");

export default Template.build((t) => {
  const text = t.parameter("Text", { Type: "String" });
  const count = t.parameter("Count", { Type: "Number" });
  const tier = t.parameter("Tier", { Type: "String", AllowedValues: ["hot", "cold"] });
  const list = t.parameter("List", { Type: "CommaDelimitedList" });
  const on = t.condition("On", Fn.Equals(tier, "hot"));

  const jobs = queue(t, Fn.If(on, text, "jobs"), count, text);
  // @ts-expect-error a list is no string
  queue(t, list, 1, true);
  // @ts-expect-error words are no number
  queue(t, "jobs", tier, true);
  // @ts-expect-error a Resolvable is always there
  queue(t, AWS.NoValue, 1, true);

  configure({ Name: jobs, Tier: tier, Zones: list, Limits: [Fn.If(on, { Days: count }, AWS.NoValue)] });
  configure({ Name: "a", Tier: AWS.NoValue, Zones: [text, "b"], Limits: undefined });
  // @ts-expect-error Name is required
  configure({});
  // @ts-expect-error not one of the tiers
  configure({ Name: "a", Tier: "warm" });
  // @ts-expect-error misspelt inside a branch
  configure({ Name: "a", Limits: [Fn.If(on, { Days: 1, Weaks: 2 }, AWS.NoValue)] });

  const zone = t.resource("Zone", Lookup({ ServiceToken: jobs.attrs.Arn, Name: text }));
  configure({ Name: zone.attrs.Id, Zones: zone.attrs.Servers });
  // @ts-expect-error ServiceToken is required
  Lookup({ Name: "a" });
  // @ts-expect-error no such attribute
  zone.attrs.Arn;
  // @ts-expect-error a list is no string
  configure({ Name: zone.attrs.Servers });
  // @ts-expect-error not a custom type
  customResource("Lookup");

  const untyped = t.resource("Untyped", customResource("Custom::Any")({ ServiceToken: text, More: { Deep: [count] } }));
  const third = t.resource("Third", Anything({ A: Fn.If(on, [1], AWS.NoValue) }));
  configure({ Name: untyped.attrs.Whatever, Zones: third.attrs.Whatever });
  return { text, count, tier, list, on, jobs, zone, untyped, third };
});
