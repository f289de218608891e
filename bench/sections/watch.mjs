import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { duration, table, times } from "../markdown.mjs";
import { ENVIRONMENT, median, run } from "../measure.mjs";
import { fleetInALoop } from "../workloads/fleet.mjs";

const EDITS = 9;

/** From saving the stack until the new template is on disk, which includes noticing the change. */
export async function watch(project) {
  const pathOf = (name) => join(project.folder, name);
  // By renaming, so that a half-written stack is never built.
  const save = () => renameSync(pathOf(project.write("watched.tmp", fleetInALoop(500))), pathOf("watched.ts"));
  const output = () => readFileSync(pathOf("stackloom.out/watched.yaml"), "utf8");
  save();
  const { argv, cwd } = project.stackloom("synth", "watched.ts", "--watch");
  const child = spawn(argv[0], argv.slice(1), { cwd, env: ENVIRONMENT, timeout: 120_000 });
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const closed = once(child, "close");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function built() {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.includes("Watching for changes")) return;
    }
    throw new Error(`synth --watch ended:\n${stderr}`);
  }

  const samples = [];
  try {
    await built();
    for (let edit = 0; edit < EDITS; edit++) {
      const before = output();
      // The pauses differ, so that the saves do not all fall at one point between two polls.
      await setTimeout(100 + edit * 13);
      const start = performance.now();
      save();
      await built();
      samples.push([performance.now() - start, run(project.bareNode).milliseconds]);
      if (output() === before) throw new Error(`synth --watch did not rebuild the template:\n${stderr}`);
    }
  } finally {
    child.kill();
    await closed;
  }
  const cells = [
    duration(median(samples.map(([own]) => own))),
    times(median(samples.map(([own, bare]) => own / bare))),
  ];
  return `### Watch\n\n${table(["From saving to the new template", "Time", "To bare Node"], [["500 resources, to YAML", ...cells]])}`;
}
