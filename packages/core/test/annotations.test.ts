import { join } from "node:path";
import { expect, test } from "vitest";
import { annotationsOf } from "../src/index.ts";
import { Fn, localPath, Template, unchecked } from "../src/public.ts";
import { Queue } from "./user-line.ts";

const pathsOf = (template, kind) => annotationsOf(template, kind).map(({ path }) => path);

test("unchecked leaves the value as it is and marks its place, through a spread too", () => {
  const template = Template.build((t) => {
    t.resource("A", Queue({ "a/b": [unchecked("new")], ...unchecked({ Extra: null }) }));
    t.resource("B", Queue(unchecked({ All: 1 })));
    t.output("O", Fn.If("C", 1, unchecked(Fn.GetAZs())));
  });
  expect(template.document.Resources.A.Properties).toEqual({ "a/b": ["new"], Extra: null });
  expect(pathsOf(template, "unchecked")).toEqual([
    "/Resources/A/Properties/a~1b/0",
    "/Resources/A/Properties/Extra",
    "/Resources/B/Properties",
    "/Outputs/O/Value/Fn::If/2",
  ]);
});

test("a mark goes when its value is replaced, and stays in the base", () => {
  const base = Template.build((t) => t.resource("A", Queue({ X: unchecked(1), Y: unchecked(2) })));
  const edited = base.extend((t, a) => t.edit(a).set({ X: 1, Z: unchecked(3) }));
  expect(pathsOf(edited, "unchecked")).toEqual(["/Resources/A/Properties/Y", "/Resources/A/Properties/Z"]);
  expect(pathsOf(base, "unchecked")).toEqual(["/Resources/A/Properties/X", "/Resources/A/Properties/Y"]);
});

test("localPath is relative to the calling file, however it is called", () => {
  const template = Template.build((t) => {
    t.resource(
      "A",
      Queue({ Code: [localPath("./a"), localPath(new URL("b c", import.meta.url)), ...["d"].map(localPath)] }),
    );
  });
  expect(annotationsOf(template, "local-path").map(({ target }) => target)).toEqual(
    ["a", "b c", "d"].map((name) => join(import.meta.dirname, name)),
  );
});

test("a mark moves with a transform that becomes the first of several", () => {
  const include = (path) => ({ Name: "AWS::Include", Parameters: { Location: localPath(path) } });
  const template = Template.build((t) => t.transform(include("a"), include("b")));
  expect(pathsOf(template, "local-path")).toEqual([
    "/Transform/0/Parameters/Location",
    "/Transform/1/Parameters/Location",
  ]);
});
