import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { framesOf } from "../src/authoring/call-site.ts";
import { type Builder, resourceType, Template } from "../src/public.ts";

export const Queue = resourceType("AWS::SQS::Queue");

export const documentOf = (recipe: (t: Builder) => unknown) => Template.build(recipe).document;

/** The source text of the line that a location names. */
export function lineAt(location) {
  return readFileSync(location.file, "utf8").split("\n")[location.line - 1].trim();
}

/** Expects an error whose innermost frame is in the test, and not in the library. */
export function expectRefusal(action: () => unknown, message: string | RegExp) {
  let stack = "";
  expect(() => {
    try {
      action();
    } catch (error) {
      stack = error.stack;
      throw error;
    }
  }).toThrow(message);
  expect(framesOf(stack)[0]?.file).toMatch(/\.test\.ts$/);
}
