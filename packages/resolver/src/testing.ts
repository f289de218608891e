// `stackloom/testing`: assertions on what a stack will be, from any test runner.
export { type Configuration, configurations } from "./configurations.ts";
export { type ResolvedResource, type ResolvedStack, resolveStack } from "./resolved-stack.ts";
