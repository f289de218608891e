import { printJson, type Value } from "@stackloom/core";
import type { Diff } from "../diff/change.ts";

/** The changes as a JSON array. Unlike `JSON.stringify`, it keeps numbers such as `8.0` as they are written. */
export function diffToJson({ changes }: Diff): string {
  return `${printJson(changes as unknown as Value, "  ")}\n`;
}
