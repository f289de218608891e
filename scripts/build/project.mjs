import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MANIFEST = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
export const BUILD_STAMP = join(ROOT, ".cache/built-from");

/** The package's entry points that have a source: by the name of the bundle, the file whose exports it has. */
export const LIBRARY_ENTRIES = Object.fromEntries(
  Object.values(MANIFEST.exports)
    .filter((target) => target.types?.startsWith("./dist/types/"))
    .map((target) => [
      /([^/]+)\.js$/.exec(target.default)[1],
      join(ROOT, target.types.replace(/^\.\/dist\/types\/([^/]+)\/(.*)\.d\.ts$/, "packages/$1/src/$2.ts")),
    ]),
);

/** A hash of everything that the build reads. */
export function fingerprint() {
  const folders = ["scripts", ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/src`)];
  const sources = folders
    .filter((folder) => existsSync(join(ROOT, folder)))
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true })
        .filter((name) => /\.(ts|mjs)$/.test(name))
        .map((name) => join(folder, name)),
    );
  const hash = createHash("sha256");
  for (const file of ["package.json", "pnpm-lock.yaml", ...sources.sort()])
    hash.update(file).update(readFileSync(join(ROOT, file)));
  return hash.digest("hex");
}
