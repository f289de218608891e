import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { npmInstall, REPOSITORY } from "./project.mjs";

const CDK_VERSION = "2.278.0";
export const CDK = `AWS CDK ${CDK_VERSION}`;

/** The folder that CDK is installed in. It is outside the repository, and is kept between runs. */
export function cdkFolder() {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), `stackloom-bench/cdk-${CDK_VERSION}`);
  if (!existsSync(join(folder, "package-lock.json"))) {
    console.error(`Installing ${CDK} in ${folder}...`);
    npmInstall(folder, `aws-cdk-lib@${CDK_VERSION}`, "constructs@10");
  }
  return folder;
}

/** CDK as a plain Node program. Its command line would add a second process, and may use the network. */
export function cdkSynth(project, workers) {
  const program = join(cdkFolder(), "fleet-cdk.cjs");
  copyFileSync(join(import.meta.dirname, "workloads/fleet-cdk.cjs"), program);
  return project.node(program, String(workers), "cdk.out");
}

/** cfn-lint, from the environment that `.ci/examples` uses or else from the PATH, if either has it. */
export function findCfnLint(project) {
  const python = join(process.env.CFN_TOOLS ?? join(REPOSITORY, ".cache/cfn-tools"), "bin/python");
  // conda-forge's `cfn-lint` script does not start.
  for (const argv of [[python, "-W", "ignore", "-c", "from cfnlint.runner import main; main()"], ["cfn-lint"]]) {
    const { status, stdout } = spawnSync(argv[0], [...argv.slice(1), "--version"], { encoding: "utf8" });
    if (status !== 0) continue;
    const on = (file) => ({
      argv: [...argv, "--non-zero-exit-code", "error", "--template", file],
      cwd: project.folder,
    });
    return { name: `cfn-lint ${stdout.trim().split(" ").at(-1)}`, on };
  }
  console.error("cfn-lint is not installed, so its rows are left out.");
  return undefined;
}
