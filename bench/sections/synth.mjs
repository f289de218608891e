import { COLUMNS, ownCells, peerCells } from "../comparison.mjs";
import { count, table } from "../markdown.mjs";
import { onlyQuotaErrors } from "../measure.mjs";
import { CDK, cdkSynth } from "../peers.mjs";
import { fleetInALoop, RESOURCES_PER_WORKER } from "../workloads/fleet.mjs";

const RESOURCE_QUOTA = 500;

export function synth(project) {
  const rows = [10, 500, 5000].flatMap((resources) => {
    const isTooLarge = resources > RESOURCE_QUOTA;
    const own = (format) => ({
      ...project.stackloom("synth", "fleet.ts", "--format", format),
      before: () => project.write("fleet.ts", fleetInALoop(resources)),
      accepts: isTooLarge ? onlyQuotaErrors : undefined,
    });
    const cdk = cdkSynth(project, resources / RESOURCES_PER_WORKER);
    const written = isTooLarge
      ? [["stackloom, which checks it and refuses its size", ...ownCells(project, own("json"), 5)]]
      : ["json", "yaml"].map((format) => [`stackloom, to ${format.toUpperCase()}`, ...ownCells(project, own(format))]);
    const all = [...written, [CDK, ...peerCells(cdk, own("json"), isTooLarge ? 1 : 3)]];
    return all.map((cells) => [count(resources), ...cells]);
  });
  return `### Synth\n\n${table(["Resources", "Tool", ...COLUMNS], rows)}`;
}
