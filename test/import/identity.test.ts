import { childPath, isList, isMap } from "@stackloom/core";
import { importTemplate } from "@stackloom/importer";
import fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardText } from "../laws/awkward-text.ts";
import { templates } from "../laws/templates.ts";
import { documents } from "./documents.ts";
import { canonical, compileAndSynthesize } from "./round-trip.ts";

// For a longer search: LAW_SEED=7 LAW_RUNS=2000 npx vitest run test/import/identity
// The samples are drawn together, and not shrunk, so that the compiler starts only once.
const settings = { seed: Number(process.env.LAW_SEED ?? 20_100_909), numRuns: Number(process.env.LAW_RUNS ?? 150) };

async function expectIdentity(sources) {
  const imported = await Promise.all(sources.map(importTemplate));
  const { errors, documents: synthesized } = compileAndSynthesize(imported.map(({ text }) => text));
  expect(errors.join("\n\n")).toBe("");
  for (const [index, source] of sources.entries()) {
    expect(canonical(synthesized[index]), imported[index].text).toEqual(canonical(source.document));
  }
  return imported;
}

function pathsIn(value, path = "") {
  const members = isMap(value) || isList(value) ? Object.entries(value) : [];
  return [path, ...members.flatMap(([key, member]) => pathsIn(member, childPath(path, key)))];
}

test("import, then synth, gives back a template that the builder made", async () => {
  await expectIdentity(fc.sample(templates, settings));
});

test("whatever is wrong with a template, its import compiles, gives it back, and reports each escape", async () => {
  const sources = fc.sample(documents, settings).map((document) => ({ document, locate: () => undefined }));
  for (const { text, diagnostics } of await expectIdentity(sources)) {
    expect(text.match(/^ *\/\/ FIXME: /gm)?.length ?? 0, text).toBe(diagnostics.length);
    if (diagnostics.length === 0) expect(text).not.toContain("unchecked(");
  }
});

test("a comment on any value is kept once, and changes nothing", async () => {
  const samples = fc.sample(fc.tuple(documents, awkwardText), {
    ...settings,
    numRuns: Math.ceil(settings.numRuns / 5),
  });
  const sources = samples.map(([document, text]) => {
    const comments = new Map(
      pathsIn(document).map((path, index) => [path, [`note ${index};`, text, "@ts-expect-error"]]),
    );
    return { document, locate: () => undefined, comments: () => comments };
  });
  for (const [index, { text }] of (await expectIdentity(sources)).entries()) {
    expect(text.match(/\/\/ note \d+;$/gm).length, text).toBe(sources[index].comments().size);
  }
});
