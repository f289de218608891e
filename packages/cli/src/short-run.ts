import { createRequire } from "node:module";

/**
 * V8's defaults suit a server. In a run of a tenth of a second, the optimizer doubles the processor time for code that
 * is finished before it is, and the young heap is collected over and over while it grows.
 */
export function tuneForShortRun(): void {
  // V8 complains of a flag that it does not know, and renames them freely.
  if (!process.versions.v8.startsWith("11.")) return;
  // Once a flag has changed, Node compiles its own modules from their source. This loads those that resolve packages.
  createRequire(__filename).resolve("stackloom");
  process.getBuiltinModule("node:v8").setFlagsFromString("--interrupt-budget=400000 --semi-space-growth-factor=16");
}
