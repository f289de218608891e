import type { Dict, Enum, List, Opt, ScalarList, Str } from "./types.ts";

type Strings = Opt<Str | ScalarList>;

/** Who a statement applies to. */
export type Principal =
  | Str
  | {
      readonly AWS?: Strings;
      readonly CanonicalUser?: Strings;
      readonly Federated?: Strings;
      readonly Service?: Strings;
    };

/**
 * One statement of an IAM policy.
 *
 * @see https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_policies_elements.html
 */
export type PolicyStatement = {
  readonly Sid?: Opt<Str>;
  readonly Effect?: Opt<Enum<"Allow" | "Deny">>;
  readonly Principal?: Opt<Principal>;
  readonly NotPrincipal?: Opt<Principal>;
  readonly Action?: Strings;
  readonly NotAction?: Strings;
  readonly Resource?: Strings;
  readonly NotResource?: Strings;
  /** By operator and then condition key: `{ StringEquals: { "aws:SourceAccount": AWS.AccountId } }`. */
  readonly Condition?: Opt<Dict<Dict<Str | ScalarList>>>;
};

/**
 * An IAM policy, for an identity or a resource.
 *
 * @see https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_policies_grammar.html
 */
export type PolicyDocument = {
  readonly Version?: Opt<Enum<"2012-10-17" | "2008-10-17">>;
  readonly Id?: Opt<Str>;
  readonly Statement: Opt<PolicyStatement | List<PolicyStatement>>;
};
