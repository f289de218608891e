import { childPath, type Source } from "@stackloom/core";
import { declaredParameters } from "@stackloom/resolver";

// A code frame shows the lines around a fault, and those may hold a NoEcho value.
const withheld = new Set<string>();
const sources = new Set<Source>();

/** No code frame will be shown of this file, which holds parameter values. */
export function withholdFrames(file: string): void {
  withheld.add(file);
}

/** Code frames will mask the defaults of this template's NoEcho parameters. */
export function concealDefaults(source: Source): Source {
  sources.add(source);
  return source;
}

export function forgetSecrets(): void {
  sources.clear();
}

export function isWithheld(file: string): boolean {
  return withheld.has(file);
}

/** The NoEcho defaults, each with the lines on which it may be written. */
export function secretDefaults(): { file: string; line: number; parts: string[] }[] {
  return [...sources].flatMap((source) =>
    [...declaredParameters(source.document).values()].flatMap(({ name, isSecret, default: secret }) => {
      if (!isSecret || secret === undefined) return [];
      const location = source.locate(`${childPath("/Parameters", name)}/Default`);
      const parts = secret.split("\n").map((part) => part.trim());
      return location ? [{ ...location, parts }] : [];
    }),
  );
}
