import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { asList, asMap, isList, isMap, put, splitAttribute } from "@stackloom/core";
import { readFile } from "@stackloom/synth";
import { project, ROOT } from "../cli/project.ts";

const isEmpty = (value) => value === null || ((isMap(value) || isList(value)) && Object.keys(value).length === 0);

/** A value with its keys in order, and with one spelling of `Fn::GetAtt`. Maps are lists, so that `__proto__` counts. */
function ordered(value, key = "") {
  if (key === "Fn::GetAtt" && typeof value === "string" && value.includes(".")) return splitAttribute(value);
  if (isList(value)) return value.map((item) => ordered(item));
  if (!isMap(value)) return value;
  return {
    entries: Object.keys(value)
      .sort()
      .map((name) => [name, ordered(value[name], name)]),
  };
}

/** A template without the differences of spelling that docs/migrating.md lists. */
export function canonical({ AWSTemplateFormatVersion, ...sections }) {
  const resources = {};
  const plain = (definition) => {
    if (!isMap(definition) || typeof definition.Type !== "string") return definition;
    const { Properties = null, DependsOn, ...rest } = definition;
    return {
      ...rest,
      ...(!isEmpty(Properties) && { Properties }),
      ...(DependsOn !== undefined && { DependsOn: asList(DependsOn) }),
    };
  };
  for (const [id, body] of Object.entries(asMap(sections.Resources))) {
    const isLoop = id.startsWith("Fn::ForEach::") && isList(body) && isMap(body[2]);
    put(
      resources,
      id,
      isLoop
        ? body.with(
            2,
            Object.entries(body[2]).map(([key, member]) => [key, plain(member)]),
          )
        : plain(body),
    );
  }
  const all = { ...sections, Transform: asList(sections.Transform), Resources: resources };
  return ordered(Object.fromEntries(Object.entries(all).filter(([, section]) => !isEmpty(section))));
}

/** What the compiler says of files in a user's folder. */
export function compile(dir, files) {
  const flags = "--noEmit --strict --noUnusedLocals --skipLibCheck --module nodenext --target es2022 --pretty false";
  const tsc = [join(ROOT, "node_modules/typescript/bin/tsc"), ...flags.split(" "), ...files];
  const { stdout, stderr } = spawnSync(process.execPath, tsc, { cwd: dir, encoding: "utf8", maxBuffer: 2 ** 28 });
  return stdout + stderr;
}

/** Compiles stack modules, and synthesizes each with the built command. */
export function compileAndSynthesize(modules) {
  const names = modules.map((_, index) => `stack${index}.ts`);
  const user = project({
    "package.json": { type: "module" },
    ...Object.fromEntries(names.map((name, index) => [name, modules[index]])),
  });
  const errors = compile(user.dir, names)
    .split("\n")
    .filter((line) => /^\S/.test(line))
    .map((line) => {
      const [, index, number] = /^stack(\d+)\.ts\((\d+)/.exec(line) ?? [];
      return `${line}\n${modules[index]
        ?.split("\n")
        .slice(Math.max(0, number - 3), Number(number) + 2)
        .join("\n")}`;
    });
  const { status, stderr } = user.run("synth", ...names, "--no-validate", "--format", "json", "--out", "out");
  if (status !== 0) throw new Error(stderr);
  return { errors, documents: names.map((_, index) => readFile(user.path(`out/stack${index}.json`)).document) };
}
