import { spawn, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "bin/stackloom.js");

/** A user's folder with these files, in which the built command runs. It is removed when the test ends. */
export function project(files: Record<string, string | Buffer | object>, { installed = true } = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "stackloom-cli-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name: string) => join(dir, name);
  function write(name: string, content: string | Buffer | object) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(
      path(name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
  }
  for (const [name, content] of Object.entries(files)) write(name, content);
  if (installed) {
    mkdirSync(path("node_modules"), { recursive: true });
    symlinkSync(ROOT, path("node_modules/stackloom"));
  }
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [BIN, ...args], { cwd: dir, encoding: "utf8", maxBuffer: 2 ** 28 });
  return {
    dir,
    path,
    write,
    run,
    read: (name: string) => readFileSync(path(name), "utf8"),
    list: (name: string) => (existsSync(path(name)) ? readdirSync(path(name)).sort() : []),
    /** Copies as much of the package as a stack of queues needs. */
    copyPackage(folder: string) {
      for (const part of ["package.json", "bin", "dist/lib", "dist/aws/sqs.js", "dist/schemas/sqs.json"]) {
        cpSync(join(ROOT, part), path(`${folder}/${part}`), { recursive: true });
      }
      symlinkSync(join(ROOT, "node_modules"), path(`${folder}/node_modules`));
    },
    /** What a run that must succeed prints, as JSON. */
    json(...args: string[]) {
      const { status, stdout, stderr } = run(...args, "--format", "json");
      if (status !== 0) throw new Error(stderr);
      return JSON.parse(stdout);
    },
    start(...args: string[]) {
      const child = spawn(process.execPath, [BIN, ...args], { cwd: dir });
      onTestFinished(() => void child.kill());
      return child;
    },
  };
}

/** A stack module with `head` on line 3 and `body` from line 5. */
export function stack(body = "", head = "") {
  return `import { AWS, Fn, Template } from "stackloom";
import { Queue } from "stackloom/aws/sqs";
${head}
export default Template.build((t) => {
${body}
  t.resource("Jobs", Queue());
});
`;
}

export const QUEUE = "Resources:\n  Jobs:\n    Type: AWS::SQS::Queue\n";
