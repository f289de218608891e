import { isList, isMap, isScalar, lookUp, type Value } from "@stackloom/core";
import { MASK } from "@stackloom/resolver";
import type { Change, When } from "./change.ts";
import type { Side } from "./side.ts";

/** A shorter secret is masked only where it is a whole value: `a` would otherwise garble every report. */
const SHORTEST_SOUGHT = 4;

/**
 * Masks the values of NoEcho parameters where a template spells them out, as the old one does when a password is
 * moved into a parameter. What is computed from such a parameter never gets this far: it stays a `Ref`.
 */
export function maskerFor(sides: readonly Side[]): (change: Change) => Change {
  const secrets = sides
    .flatMap(({ parameters, context, values }) =>
      [...parameters.values()]
        .filter(({ isSecret }) => isSecret)
        .flatMap((parameter) => [
          parameter.default,
          lookUp(context.parameters, parameter.name),
          values.get(parameter.name),
        ]),
    )
    .flatMap((secret) => (secret === undefined || secret === "" ? [] : String(secret)))
    .sort((a, b) => b.length - a.length);
  if (secrets.length === 0) return (change) => change;

  const sought = [...new Set(secrets)].filter((secret) => secret.length >= SHORTEST_SOUGHT);
  const within = (text: string): string => sought.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  const maskText = (text: string): string => (secrets.includes(text) ? MASK : within(text));
  const mask = (value: Value): Value => {
    if (isScalar(value)) return maskText(String(value)) === String(value) ? value : maskText(String(value));
    if (isList(value)) return value.map(mask);
    return isMap(value) ? Object.fromEntries(Object.entries(value).map(([key, it]) => [key, mask(it)])) : value;
  };
  const maskWhen = <T extends { readonly when?: When }>(holder: T): T => {
    const when = holder.when?.map((way) =>
      way.map(({ name, is, isNot = [] }) =>
        is ? { name, is: is.map(maskText) } : { name, isNot: isNot.map(maskText) },
      ),
    );
    return when ? { ...holder, when } : holder;
  };
  return (change) => ({
    ...maskWhen(change),
    properties: change.properties.map((property) => ({
      ...maskWhen(property),
      ...(property.old !== undefined && { old: mask(property.old) }),
      ...(property.new !== undefined && { new: mask(property.new) }),
    })),
    ...(change.otherwise && { otherwise: change.otherwise.map(maskWhen) }),
    ...(change.iam && { iam: change.iam.map((grant) => ({ ...grant, value: mask(grant.value) })) }),
    ...(change.export && { export: { ...change.export, name: mask(change.export.name) } }),
  });
}
