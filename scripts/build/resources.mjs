import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "rolldown";
import { ROOT } from "./project.mjs";

/** Runs the generator of `aws`, which is TypeScript and so is bundled first. */
export async function resourceFiles() {
  const file = join(ROOT, ".cache/generate.mjs");
  await build({
    input: join(ROOT, "packages/aws/src/generator/generate.ts"),
    platform: "node",
    tsconfig: join(ROOT, "tsconfig.json"),
    external: ["@aws-cdk/aws-service-spec"],
    output: { file },
  });
  const { generate } = await import(pathToFileURL(file).href);
  return generate();
}
