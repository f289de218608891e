import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Intake } from "./intake.ts";
import { standIn } from "./origin.ts";

declare const local: unique symbol;

/** A file or a folder that `aws cloudformation package` or `sam build` uploads. */
export interface LocalPath {
  readonly [local]: true;
}

/**
 * Points a property at a local file or folder. The path is taken relative to the calling file, is checked to exist, and
 * is written relative to the synthesized template, which is where the packaging tools look.
 *
 * @example
 * LambdaFunction({ Code: localPath("./handler"), Role: role.attrs.Arn })
 * // Code: ../handler
 * @see https://docs.aws.amazon.com/cli/latest/reference/cloudformation/package.html
 */
export function localPath(path: string | { readonly href: string }): LocalPath {
  const intake = new Intake(localPath);
  const written = typeof path === "string" ? path : fileURLToPath(path.href);
  const target = resolve(dirname(intake.site.location?.file ?? "."), written);
  return standIn(written, intake.remark({ kind: "local-path", target })) as LocalPath;
}
