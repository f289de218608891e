import { COLUMNS, ownCells, peerCells } from "../comparison.mjs";
import { table } from "../markdown.mjs";
import { run } from "../measure.mjs";
import { findCfnLint } from "../peers.mjs";
import { fleetInALoop } from "../workloads/fleet.mjs";
import { conditions } from "../workloads/templates.mjs";

export function validate(project) {
  const linter = findCfnLint(project);
  run(project.stackloom("synth", project.write("fleet.ts", fleetInALoop(500)), "--format", "json"));
  const templates = {
    "200 conditions over 60 parameters": project.write("conditions.json", conditions(200, 1)),
    "500 resources": "stackloom.out/fleet.json",
  };
  const rows = Object.entries(templates).flatMap(([label, file]) => {
    const own = project.stackloom("validate", file);
    const ownRow = [label, "stackloom", ...ownCells(project, own)];
    return linter ? [ownRow, [label, linter.name, ...peerCells(linter.on(file), own)]] : [ownRow];
  });
  return `### Validate\n\n${table(["Template", "Tool", ...COLUMNS], rows)}`;
}
