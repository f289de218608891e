import { renameSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { project, stack } from "./project.ts";

test("--watch follows what a stack imports, reads and includes, and survives errors", async () => {
  const body = `t.description(readFileSync("about.txt", "utf8"));
    t.metadata({ More: Fn.Transform({ Name: "AWS::Include", Parameters: { Location: "more.yaml" } }) });
    t.resource(name, Queue());`;
  const user = project({
    "stack.ts": stack(body, 'import { name } from "./name.ts"; import { readFileSync } from "node:fs";'),
    "name.ts": 'export const name = "First";',
    "about.txt": "one",
    "more.yaml": "A: 1",
  });
  const child = user.start("synth", "stack.ts", "--watch");
  let output = "";
  let everything = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  child.stdout.on("data", (chunk) => (everything += chunk));
  async function after(change: () => void, expected: RegExp) {
    output = "";
    change();
    await vi.waitFor(() => expect(output).toMatch(new RegExp(`(?=.*Watching).*${expected.source}`, "s")), 30_000);
  }

  await after(() => {}, /Wrote stackloom.out\/stack.yaml/);
  user.write("name.tmp", 'export const name = "Second";');
  await after(
    () => renameSync(user.path("name.tmp"), user.path("name.ts")),
    /removed resource First.*added resource Second/,
  );
  await after(() => user.write("name.ts", 'export { name } from "./lib/later.ts";'), /Cannot find the module/);
  expect(user.read("stackloom.out/stack.yaml")).toContain("Second");
  await after(() => user.write("lib/later.ts", 'export const name = "Third";'), /added resource Third/);
  await after(() => user.write("about.txt", "two"), /changed Description/);
  await after(() => user.write("more.yaml", "A: ["), /more.yaml.* error/);
  expect(everything).not.toMatch(/stack\.yaml.* changed/);
});
