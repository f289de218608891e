import { type Document, TemplateError, type Value } from "@stackloom/core";
import { resolve } from "@stackloom/resolver";
import { type EmitOptions, emit, read } from "@stackloom/synth";
import fc from "fast-check";
import { expect, test } from "vitest";
import { joinStr, subStr } from "../../packages/core/src/public.ts";
import { edit } from "./mutations.ts";
import { mergeContexts, samples, samplesWith, templates } from "./templates.ts";
import { concatenation, interpolation, known, tagged, terms } from "./terms.ts";

// For a longer search: LAW_SEED=7 LAW_RUNS=20000 npx vitest run test/laws
const settings = { seed: Number(process.env.LAW_SEED ?? 20_100_909), numRuns: Number(process.env.LAW_RUNS ?? 400) };

const style = fc.record({
  format: fc.constantFrom("yaml", "yaml", "json"),
  minify: fc.constantFrom(false, false, true),
});

/** Maps as lists of entries, so that `__proto__` and `constructor` are compared like other keys, and order counts. */
function entries(value: Value | object | undefined): unknown {
  if (Array.isArray(value)) return value.map(entries);
  if (typeof value !== "object" || value === null) return value;
  const kind = Object.getPrototypeOf(value).constructor.name;
  return { [kind]: Object.entries(value).map(([key, member]) => [key, entries(member)]) };
}

const deployed = ({ Resources, Outputs }: Document) => entries({ Resources, Outputs });

test("law 1: a template that is emitted and read is the same document", () => {
  fc.assert(
    fc.property(templates, style, (template, options) => {
      const source = read(emit(template, options));
      expect(entries(source.document)).toEqual(entries(template.document));
      expect(source.findings).toEqual([]);
    }),
    settings,
  );
});

test("law 2: a template that is emitted, read and resolved has the expected value", () => {
  fc.assert(
    fc.property(samples, style, ({ template, context, expected }, options) => {
      expect(deployed(resolve(read(emit(template, options)), context).document)).toEqual(entries(expected));
    }),
    settings,
  );
});

test("law 3: joinStr and subStr both resolve to plain concatenation", () => {
  const both = interpolation(terms.scalar).map(({ literals, values }) => (scope) => {
    const parts = values.map((term) => term(scope));
    const nodes = parts.map(({ node }) => node);
    return [joinStr, subStr].map((tag) => known(tagged(tag, literals, nodes), concatenation(literals, parts)));
  });
  const lastTwo = (outputs: unknown) => Object.values(outputs as object).slice(-2);
  fc.assert(
    fc.property(samplesWith(both), ({ template, context, expected }) => {
      expect(lastTwo(resolve(template, context).document.Outputs)).toEqual(lastTwo(expected.Outputs));
    }),
    settings,
  );
});

test("law 4: resolving with part of a context and then with the rest equals resolving with all of it", () => {
  fc.assert(
    fc.property(samples, fc.infiniteStream(fc.boolean()), ({ template, facts, overrides, context }, coins) => {
      const early = facts.filter(() => coins.next().value);
      const late = facts.filter((fact) => !early.includes(fact));
      const partial = resolve(template, mergeContexts([overrides, ...early])).document;
      expect(deployed(resolve(partial, mergeContexts(late)).document)).toEqual(
        deployed(resolve(template, context).document),
      );
    }),
    settings,
  );
});

test("law 5: the reader answers mutated text with a document or a diagnostic", () => {
  const outcomes = { read: 0, refused: 0 };
  const file = fc.constantFrom("t.yaml", "t.json", "t.template");
  // A template costs more to make than to read, so each is damaged in several ways.
  const damages = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 8 });

  function check(text: string, file: string, options: EmitOptions) {
    let document: Document;
    try {
      document = read(text, { file }).document;
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      outcomes.refused++;
      expect(error.diagnostics).toMatchObject([{ file, severity: "error", message: expect.stringMatching(/\w/) }]);
      expect(error.diagnostics[0]?.line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
      return;
    }
    outcomes.read++;
    // However odd it is, what was read can be written without loss.
    expect(entries(read(emit(document, options)).document)).toEqual(entries(document));
  }

  fc.assert(
    fc.property(templates, style, damages, file, (template, options, damages, file) => {
      const text = emit(template, options);
      for (const edits of damages)
        check(
          edits.reduce((whole, change) => change(whole), text),
          file,
          options,
        );
    }),
    settings,
  );
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(settings.numRuns / 2);
});
