import { createRequire } from "node:module";
import type * as Parser from "oxc-parser";
import type * as Resolver from "oxc-resolver";
import type * as Transform from "oxc-transform";
import { installedFolder } from "./installed.ts";

interface Tools {
  readonly transform: typeof Transform;
  readonly parser: typeof Parser;
  readonly resolver: typeof Resolver;
}

const ownRequire = createRequire(__filename);
const ABI: Readonly<Record<string, string>> = { linux: "-gnu", win32: "-msvc" };

/** One of oxc's tools. Its entry script only picks a binary, and takes five times as long to load as the binary does. */
export function oxc<Name extends keyof Tools>(name: Name): Tools[Name] {
  const binary = `@oxc-${name}/binding-${process.platform}-${process.arch}${ABI[process.platform] ?? ""}`;
  try {
    return createRequire(`${installedFolder(`oxc-${name}`, __filename)}/`)(binary);
  } catch {
    return ownRequire(`oxc-${name}`);
  }
}
