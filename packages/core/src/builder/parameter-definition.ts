import type { BooleanSpelling, Numeric, Scalar, Spelling, Text } from "../authoring/types.ts";
import type { ListParameterType, ParameterType, SsmParameterType } from "../model/parameter-types.ts";

type Count = number | `${number}`;

interface Constraints {
  readonly Description?: string;
  /** A Java regular expression that the whole value, or each member of a list, must match. */
  readonly AllowedPattern?: string;
  /** Replaces CloudFormation's own words when a constraint is broken. */
  readonly ConstraintDescription?: string;
  readonly MinLength?: Count;
  readonly MaxLength?: Count;
  readonly MinValue?: Count;
  readonly MaxValue?: Count;
  /** Masks the value when the stack is described. Outputs and metadata still reveal it. */
  readonly NoEcho?: BooleanSpelling;
}

/**
 * A parameter's type and constraints.
 *
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/parameters-section-structure.html
 */
export interface ParameterDefinition<Type extends ParameterType, Allowed extends Scalar, Default> extends Constraints {
  readonly Type: Type;
  /** For a list, the members with commas between them. */
  readonly Default?: Default;
  /** The values become the handle's type, so that a comparison with any other does not compile. */
  readonly AllowedValues?: readonly Allowed[];
}

export type ParameterChanges = { readonly [K in keyof Constraints]?: Constraints[K] | undefined } & {
  readonly Default?: Scalar | undefined;
  readonly AllowedValues?: readonly Scalar[] | undefined;
};

/** True where `AllowedValues` is absent, or its members are not known to the compiler. */
type IsFree<Allowed> = [Allowed] extends [never]
  ? true
  : string extends Allowed
    ? true
    : number extends Allowed
      ? true
      : false;

/** What can be passed for a parameter. */
export type Accepted<Type, Allowed> = Type extends ListParameterType
  ? Scalar
  : IsFree<Allowed> extends true
    ? Type extends "Number"
      ? Count
      : Scalar
    : Spelling<Allowed>;

/** What a `Ref` to a parameter yields. The `AllowedValues` of an SSM type constrain the key, not the stored value. */
export type ParameterValue<Type, Allowed> = Type extends ListParameterType
  ? readonly Text[]
  : Type extends SsmParameterType
    ? Text
    : IsFree<Allowed> extends true
      ? Type extends "Number"
        ? Numeric
        : Text
      : Allowed;
