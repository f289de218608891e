// Whole templates, made with the public builder, each with a context and with what it has to resolve to there.
import fc from "fast-check";
import { AWS, type Builder, type Context, exactNumber, Fn, Template } from "../../packages/core/src/public.ts";
import { awkwardText } from "./awkward-text.ts";
import { type Known, known, pick, type Scope, type Term, terms, test } from "./terms.ts";

export interface Sample {
  readonly template: Template;
  /** All that the template needs, in parts. What one function needs from two keys of a context is in one part. */
  readonly facts: readonly Context[];
  /** Values that override a default. A deployment that is not given them takes the default, so they cannot wait. */
  readonly overrides: Context;
  /** The whole context. */
  readonly context: Context;
  readonly expected: { readonly Resources: object; readonly Outputs: object };
}

export function mergeContexts(parts: readonly Context[]): Context {
  const merged: Record<string, unknown> = {};
  for (const [key, value] of parts.flatMap((part) => Object.entries(part))) {
    merged[key] = typeof value === "string" ? value : { ...(merged[key] as object), ...value };
  }
  return merged;
}

/** The values of one deployment. */
const world = fc.record({
  env: fc.constantFrom("dev", "prod"),
  index: fc.constantFrom("0", "1", "2"),
  free: awkwardText,
  fallback: awkwardText,
  override: fc.option(awkwardText, { freq: 2 }),
  items: fc.array(fc.constantFrom("a", "", "007", "yes", "${Env}", "b c"), { minLength: 1, maxLength: 3 }),
  cells: fc.record({ dev: awkwardText, prod: awkwardText }),
  stored: awkwardText,
  imported: awkwardText,
  attribute: awkwardText,
  place: fc.constantFrom(
    { region: "eu-west-1", partition: "aws" },
    { region: "cn-north-1", partition: "aws-cn" },
    { region: "us-gov-west-1", partition: "aws-us-gov" },
  ),
});

type World = typeof world extends fc.Arbitrary<infer T> ? T : never;

function factsOf({ env, index, free, items, stored, imported, attribute, place: { region } }: World): Context[] {
  return [
    { parameters: { Env: env } },
    { parameters: { Index: index } },
    { parameters: { Free: free } },
    { parameters: { Items: items.join(" , ") } },
    { parameters: { Stored: "/app/key" }, ssm: { "/app/key": stored } },
    { region, availabilityZones: { [region]: [`${region}a`, `${region}b`] } },
    { accountId: "012345670123" },
    { exports: { "shared-value": imported } },
    { resources: { Store: { Ref: "store-1", "Endpoint.Address": attribute } } },
  ];
}

/** Declares what the terms refer to: parameters, a mapping, conditions and a resource. */
function declareScope(t: Builder, given: World, tests: readonly Term<boolean>[]): Scope {
  const { region, partition } = given.place;
  t.transform("AWS::LanguageExtensions");
  const env = t.parameter("Env", { Type: "String", AllowedValues: ["dev", "prod"] });
  const index = known(t.parameter("Index", { Type: "Number", MinValue: 0, MaxValue: 2 }), given.index);
  const table = t.mapping("Table", {
    dev: { Text: given.cells.dev, List: ["dev", given.cells.dev], Extra: "1.10" },
    prod: { Text: given.cells.prod, List: ["prod", given.cells.prod] },
  });
  const texts: Known<string>[] = [
    known(env, given.env),
    index,
    known(t.parameter("Free", { Type: "String", Description: given.fallback }), given.free),
    known(t.parameter("constructor", { Type: "String", Default: given.fallback }), given.override ?? given.fallback),
    known(t.parameter("Stored", { Type: "AWS::SSM::Parameter::Value<String>" }), given.stored),
    known(Fn.FindInMap(table, env, "Text"), given.cells[given.env]),
    known(Fn.FindInMap(table, env, "Extra", { DefaultValue: "none" }), given.env === "dev" ? "1.10" : "none"),
    known(AWS.Region, region),
    known(AWS.Partition, partition),
    known(AWS.AccountId, "012345670123"),
  ];
  const lists = [
    known<string[]>(t.parameter("Items", { Type: "CommaDelimitedList" }), [...given.items]),
    known(Fn.FindInMap(table, env, "List"), [given.env, given.cells[given.env]]),
  ];
  const conditions: Known<boolean>[] = [];
  const scope = { texts, lists, conditions, index };
  for (const [number, term] of tests.entries()) {
    const { node, value } = term(scope);
    conditions.push(known(t.condition(`When${number}`, node), value));
  }
  t.rule("InRange")
    .when(Fn.Equals(env, "prod"))
    .assert(Fn.Contains(["0", "1", "2"], index.node), given.free);

  // None of these may stand in a condition.
  const store = t.resource("Store", { Type: "Custom::Store", Properties: { ServiceToken: "token" } });
  texts.push(
    known(store, "store-1"),
    known(Fn.GetAtt(store, "Endpoint.Address"), given.attribute),
    known(Fn.ImportValue("shared-value"), given.imported),
  );
  lists.push(
    known(Fn.GetAZs(), [`${region}a`, `${region}b`]),
    known(Fn.Cidr("10.0.0.0/16", 2, 8), ["10.0.0.0/24", "10.0.1.0/24"]),
  );
  return scope;
}

/** A resource's definition: one that takes anything, or one whose properties have types. */
const definition = fc.oneof(
  terms.json.map((term) => (scope: Scope) => ({
    Type: "Custom::Thing",
    key: "Data",
    fixed: { ServiceToken: "token" },
    ...term(scope),
  })),
  terms.text.map((term) => (scope: Scope) => ({
    Type: "AWS::SNS::Topic",
    key: "DisplayName",
    fixed: {},
    ...term(scope),
  })),
  terms.list.map((term) => (scope: Scope) => ({
    Type: "AWS::EC2::Instance",
    key: "SecurityGroupIds",
    fixed: {},
    ...term(scope),
  })),
);

/** Data that nothing evaluates, with the numbers that are hard to print. */
const data = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(awkwardText, fc.boolean(), fc.integer(), fc.double({ noNaN: true, min: -1e15, max: 1e15 })),
    fc.constantFrom(1e-7, 1.5e300, 1e21, exactNumber("8.0"), exactNumber("9007199254740993")),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(fc.tuple(awkwardText, tie("value")), { maxLength: 3 }).map((entries) => Object.fromEntries(entries)),
  ),
})).value;

const guard = fc.option(fc.nat(99), { freq: 2 });

/** A sample whose outputs include those that `more` gives for the scope. */
export function samplesWith(more: fc.Arbitrary<(scope: Scope) => Known<string>[]>): fc.Arbitrary<Sample> {
  return fc
    .record({
      given: world,
      description: fc.option(awkwardText),
      metadata: fc.option(data),
      tests: fc.array(test, { minLength: 1, maxLength: 3 }),
      resources: fc.array(fc.record({ definition, guard, waits: fc.boolean() }), { maxLength: 3 }),
      loop: fc.option(terms.text, { freq: 2 }),
      outputs: fc.array(fc.record({ term: terms.text, guard }), { minLength: 1, maxLength: 2 }),
      more,
    })
    .map((plan) => {
      const Resources: Record<string, object> = {
        Store: { Type: "Custom::Store", Properties: { ServiceToken: "token" } },
      };
      const Outputs: Record<string, object> = {};
      const template = Template.build((t) => {
        if (plan.description !== null) t.description(plan.description);
        if (plan.metadata !== null) t.metadata({ Data: plan.metadata as never });
        const scope = declareScope(t, plan.given, plan.tests);

        /** Puts a condition on a declaration if the plan has one, and says whether the declaration then exists. */
        function exists(handle: { when(condition: never): unknown }, which: number | null): boolean {
          if (which === null) return true;
          const { node, value } = pick(scope.conditions, which);
          handle.when(node);
          return value;
        }

        for (const [number, resource] of plan.resources.entries()) {
          const logicalId = pick(["toString", "Yes", "1e3"], number);
          const { Type, key, fixed, node, value } = resource.definition(scope);
          const handle = t.resource(logicalId, { Type, Properties: { ...fixed, [key]: node } });
          if (resource.waits) handle.dependsOn("Store");
          const Properties = { ...fixed, ...(value !== undefined && { [key]: value }) };
          if (exists(handle, resource.guard))
            Resources[logicalId] = { Type, Properties, ...(resource.waits && { DependsOn: ["Store"] }) };
        }

        if (plan.loop) {
          const { node, value } = plan.loop(scope);
          const topic = (TopicName: unknown, DisplayName: unknown) => ({
            Type: "AWS::SNS::Topic",
            Properties: { TopicName, DisplayName },
          });
          t.merge(
            "Resources",
            Fn.ForEach("Topics", "Each", ["a-1", "B"], (each) => ({ "Topic&{Each}": topic(each, node) as never })),
          );
          Object.assign(Resources, { Topica1: topic("a-1", value), TopicB: topic("B", value) });
        }

        const outputs = [
          ...plan.outputs.map((output) => ({ ...output.term(scope), guard: output.guard })),
          ...plan.more(scope).map((output) => ({ ...output, guard: null })),
        ];
        for (const [number, output] of outputs.entries()) {
          if (exists(t.output(`Out${number}`, output.node), output.guard))
            Outputs[`Out${number}`] = { Value: output.value };
        }
      });

      const facts = factsOf(plan.given);
      const overrides = plan.given.override === null ? {} : { parameters: { constructor: plan.given.override } };
      const context = mergeContexts([...facts, overrides]);
      const sample = { template, facts, overrides, context, expected: { Resources, Outputs } };
      return { ...sample, [fc.toStringMethod]: () => JSON.stringify({ template, context }) };
    });
}

/**
 * Templates that resolve in their own context. Another context may fail one: `Fn::Select` stays within the list that it
 * gets in this deployment, which in another may be shorter.
 */
export const samples = samplesWith(fc.constant(() => []));

export const templates = samples.map(({ template }) => template);
