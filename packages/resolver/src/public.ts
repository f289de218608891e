// `stackloom/resolver`: evaluates a template in a context.
export type { ResolveOptions } from "./deployment.ts";
export type { FunctionHandler } from "./evaluate/evaluator.ts";
export type { IncludeReader, MacroHandler } from "./expand/options.ts";
export { type Resolution, resolve, resolveSection, resolveValue, type ValueResolution } from "./resolve.ts";
