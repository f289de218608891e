// Installs and builds whatever is missing or out of date, so that `npm test` and `npm run demo` need only Node and npm.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD_STAMP, fingerprint, ROOT } from "./build/project.mjs";

const run = (command) => execSync(command, { cwd: ROOT, stdio: "inherit" });
const contents = (file) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);

if (contents(join(ROOT, "node_modules/.pnpm/lock.yaml")) !== contents(join(ROOT, "pnpm-lock.yaml"))) {
  run("npx --yes pnpm@10 install --frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false");
}
if (!existsSync(join(ROOT, "dist")) || contents(BUILD_STAMP) !== fingerprint()) run("node scripts/build.mjs");
