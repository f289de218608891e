import { type Context, lookUp } from "@stackloom/core";

export const SSM_REFERENCE: RegExp = /\{\{resolve:ssm:([^{}]+)\}\}/g;

/** A Parameter Store value. Where the context does not tell versions apart, its one value answers for all. */
export function storedValue({ ssm }: Context, key: string): string | undefined {
  const value = lookUp(ssm, key) ?? (/:\d+$/.test(key) ? lookUp(ssm, key.replace(/:\d+$/, "")) : undefined);
  return value === undefined ? undefined : String(value);
}

/** The text with each `ssm` reference that the context can answer filled in. */
export function fillStoredValues(text: string, context: Context): string {
  return text.replace(SSM_REFERENCE, (all, key: string) => storedValue(context, key) ?? all);
}
