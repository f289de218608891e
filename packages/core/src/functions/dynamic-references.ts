import type { Boundary } from "../authoring/call-site.ts";
import { Intake } from "../authoring/intake.ts";
import type { Expr, Req, Str, Text } from "../authoring/types.ts";
import { mergeText, subOperand } from "../model/sub-text.ts";

/** Plain text if every part is, so that it can also be a parameter's default. */
type Reference<Parts> = [Parts] extends [string | number | undefined] ? string & Expr<Text> : Expr<Text>;

/**
 * Reads a `String` or `StringList` value from Parameter Store at deployment, the latest unless a version is given.
 *
 * @example
 * DynamicReference.ssm("/network/vpc-id", 3)
 * // "{{resolve:ssm:/network/vpc-id:3}}"
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/dynamic-references-ssm.html
 */
export function ssm<Name extends Req<Str>>(name: Name, version?: number): Reference<Name> {
  return dynamicReference(ssm, ["ssm", name, version]);
}

/**
 * Reads a `SecureString` from Parameter Store at deployment. Only about a dozen password properties accept one.
 *
 * @example
 * DynamicReference.ssmSecure("/db/password")
 * // "{{resolve:ssm-secure:/db/password}}"
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/dynamic-references-ssm-secure-strings.html
 */
export function ssmSecure<Name extends Req<Str>>(name: Name, version?: number): Reference<Name> {
  return dynamicReference(ssmSecure, ["ssm-secure", name, version]);
}

/**
 * Reads a secret from Secrets Manager at deployment: all of it, or one key of its JSON.
 *
 * @example
 * DynamicReference.secretsManager(secret, { jsonKey: "password" })
 * // !Sub "{{resolve:secretsmanager:${Secret}:SecretString:password}}"
 * @see https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/dynamic-references-secretsmanager.html
 */
export function secretsManager<Id extends Req<Str>>(
  secretId: Id,
  part: { readonly jsonKey?: string } & (
    | { readonly versionStage?: string; readonly versionId?: never }
    | { readonly versionStage?: never; readonly versionId?: string }
  ) = {},
): Reference<Id> {
  const selectors = [part.jsonKey, part.versionStage, part.versionId];
  const field = selectors.some((selector) => selector !== undefined) ? "SecretString" : undefined;
  return dynamicReference(secretsManager, ["secretsmanager", secretId, field, ...selectors]);
}

function dynamicReference(boundary: Boundary, segments: readonly unknown[]): never {
  const intake = new Intake(boundary);
  const given = segments.slice(0, segments.findLastIndex((segment) => segment !== undefined) + 1);
  const parts = mergeText(["{{resolve", ...given.flatMap((segment) => [":", intake.part(segment ?? "")]), "}}"]);
  return (parts.length === 1 ? parts[0] : intake.node({ "Fn::Sub": subOperand(parts) })) as never;
}
