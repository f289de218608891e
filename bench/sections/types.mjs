import { join } from "node:path";
import { duration, megabytes, table, times } from "../markdown.mjs";
import { paired, run } from "../measure.mjs";
import { REPOSITORY } from "../project.mjs";
import { fleetWrittenOut } from "../workloads/fleet.mjs";

const COMPILERS = ["node_modules/typescript/bin/tsc", "packages/aws/node_modules/typescript/bin/tsc"];

export function types(project) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: "nodenext",
    lib: ["es2022"],
    types: [],
  };
  project.write("types.json", { compilerOptions, files: [project.write("written-out.ts", fleetWrittenOut(500))] });
  const rows = COMPILERS.map((compiler) => {
    const tsc = (...args) => project.node(join(REPOSITORY, compiler), ...args);
    const name = run(tsc("--version")).stdout.trim().replace("Version", "TypeScript");
    const { milliseconds, ratio, megabytes: peak } = paired(tsc("--project", "types.json"), project.bareNode, 3);
    return [name, duration(milliseconds), times(ratio), megabytes(peak)];
  });
  return `### Type checking\n\n${table(["`tsc` on 500 resources written out", "Time", "To bare Node", "Peak memory"], rows)}`;
}
