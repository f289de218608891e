import { originOf, standIn } from "../authoring/origin.ts";
import type { Enum, Expr, List, Num, Numeric, Opt, Req, ScalarList, Str, Text } from "../authoring/types.ts";
import { asList, asMap, isList, own, type Value } from "../model/document.ts";
import { isNoValue, operandOf } from "../model/intrinsics.ts";
import type { SsmParameterType } from "../model/parameter-types.ts";
import { isListType, isSsmType } from "../model/parameter-types.ts";
import type { Source } from "../model/source.ts";
import type { Output, Parameter } from "./handles.ts";

type Passed<T, Type> = Type extends SsmParameterType
  ? Str
  : [T] extends [readonly unknown[]]
    ? ScalarList
    : Text extends T
      ? Str
      : Numeric extends T
        ? Num
        : Enum<T>;

type Members<Handles> = Handles extends object ? Handles[keyof Handles] : never;
type ParametersIn<Handles, Optional> = Extract<Members<Handles>, Parameter<unknown, { readonly optional: Optional }>>;
type IdOf<P> = P extends Parameter<unknown, { readonly id: infer Id extends string }> ? Id : never;
type ValueFor<P> = P extends Parameter<infer T, { readonly type: infer Type }> ? Passed<T, Type> : never;

/** What a child takes: by logical id, the parameters among the handles that its recipe returns. */
export type NestedParameters<Handles> = {
  readonly [P in ParametersIn<Handles, false> as IdOf<P>]: Req<ValueFor<P>>;
} & {
  readonly [P in ParametersIn<Handles, true> as IdOf<P>]?: Opt<ValueFor<P>> | undefined;
};

/** What a child gives: the outputs among the handles that its recipe returns. A list arrives joined with commas. */
export type NestedOutputs<Handles> = {
  readonly [O in Extract<Members<Handles>, Output> as O extends Output<unknown, infer Id>
    ? `Outputs.${Id}`
    : never]: Expr<Text, "resources">;
};

/** The other properties of `AWS::CloudFormation::Stack`. */
export interface NestedStackProps {
  readonly NotificationARNs?: Opt<ScalarList>;
  readonly Tags?: Opt<List<{ readonly Key: Req<Str>; readonly Value: Req<Str> }>>;
  readonly TimeoutInMinutes?: Opt<Num>;
}

/** The definition of a nested stack. `synth` points its `TemplateURL` at the file that it writes for the child. */
export function nestedStackDefinition(logicalId: string, child: Source, parameters: object, props: object): object {
  const passed = Object.entries(parameters).map(([name, value]: [string, unknown]) => {
    const type: Value | undefined = asMap(own(asMap(child.document.Parameters), name)).Type;
    // A stack's parameters are all strings, so a list travels joined.
    const takesList = typeof type === "string" && isListType(type) && !isSsmType(type);
    return [name, takesList && typeof value === "object" ? joined(value) : value];
  });
  const Parameters = passed.length > 0 ? Object.fromEntries(passed) : undefined;
  return { Type: "AWS::CloudFormation::Stack", Properties: { TemplateURL: `${logicalId}.yaml`, Parameters, ...props } };
}

function canBeAbsent(value: Value): boolean {
  return isNoValue(value) || asList(operandOf(value, "Fn::If")).some(canBeAbsent);
}

/** A list as text with commas. `AWS.NoValue` stays as it is, in a branch too, so that the child's default applies. */
function joined(list: unknown): unknown {
  if (isNoValue(list as Value)) return list;
  const choice = operandOf(list as Value, "Fn::If");
  if (!isList(choice) || !canBeAbsent(list as Value)) return { "Fn::Join": [",", list] };
  return {
    "Fn::If": [standIn(choice[0] ?? null, { uses: originOf(list)?.uses ?? [] }), ...choice.slice(1).map(joined)],
  };
}
