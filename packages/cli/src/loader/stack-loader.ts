import { realpathSync, statSync } from "node:fs";
import {
  type Annotation,
  type Diagnostic,
  framesOf,
  isTemplate,
  type Location,
  placeOf,
  type Source,
  TemplateError,
} from "@stackloom/core";
import { displayPath } from "../terminal/style.ts";
import { ModuleRunner, type Namespace } from "./module-runner.ts";
import { ImportError } from "./specifiers.ts";

/** Loads stack modules. The modules of one run share a loader, so that they share the templates that they import. */
export class StackLoader {
  readonly #runner: ModuleRunner;
  readonly #sources = new Map<Source, Source>();

  constructor(onRead: (path: string) => void) {
    this.#runner = new ModuleRunner(onRead);
  }

  /** The templates that a module exports, by the names of the exports. Throws a `TemplateError` if there is none. */
  async load(file: string): Promise<Map<string, Source>> {
    const real = realFile(file);
    const templates = new Map<string, Source>();
    let exported: [string, unknown][];
    try {
      exported = Object.entries(await supervised(() => this.#runner.run(real)));
    } catch (thrown) {
      throw new TemplateError(this.#explain(thrown, file));
    }
    for (const [name, value] of exported) if (isTemplate(value)) templates.set(name, this.#located(value));
    if (templates.size > 0) return templates;
    const [promised] = exported.find(([, value]) => value instanceof Promise) ?? [];
    const hint = promised
      ? `The export ${promised} is a Promise. Put await before it.`
      : "Write export default Template.build((t) => { ... }), or export several by name.";
    const message = "The module exports no Template";
    throw new TemplateError([
      { file, line: 1, column: 1, severity: "error", code: "stack-error", message, path: "", hint },
    ]);
  }

  /** A template knows places in the compiled code. This gives it those in the user's text. */
  #located(template: Source): Source {
    if (!isTemplate(template)) return template;
    const relocate = (annotation: Annotation): Annotation =>
      annotation.kind === "nested-stack" ? { ...annotation, child: this.#located(annotation.child) } : annotation;
    const source = this.#sources.get(template) ?? {
      document: template.document,
      annotations: template.annotations.map(relocate),
      locate: (path) => {
        const { site, within } = template.trace(path);
        const { location } = site;
        // What concerns the whole template is not worth loading a parser for.
        return location && this.#original(location, path === "" ? undefined : within);
      },
    };
    this.#sources.set(template, source);
    return source;
  }

  #original({ file, line, column }: Location, within?: readonly string[]): Location {
    return this.#runner.compiled.get(file)?.locate(line, column, within) ?? { file: displayPath(file), line, column };
  }

  #explain(thrown: unknown, entry: string): readonly Diagnostic[] {
    const diagnostics = (thrown as TemplateError | undefined)?.diagnostics;
    if (thrown instanceof Error && thrown.name === "TemplateError" && diagnostics?.length) {
      return diagnostics.map((found) => (found.line ? { ...found, ...this.#original(found as Location) } : found));
    }
    const error = thrown instanceof Error ? thrown : new Error(`The module threw ${describe(thrown)}`);
    const stack = String(error.stack);
    // V8 heads the trace of code that it refuses to compile with the file and the line.
    const [, file = "", line] = /^(.+):(\d+)\n/.exec(stack) ?? [];
    const frame = [{ file, line: Number(line), column: 1 }, ...framesOf(stack)].find((place) =>
      this.#runner.compiled.has(place.file),
    );
    const text = this.#withOriginalPlaces(String(error.message)).replace(/\b(?:\(0 , )?__vite_ssr_import_\d+__\./g, "");
    const message = `${error.name === "Error" ? "" : `${error.name}: `}${text}`.replace(/\(0 , ([\w$]+)\)/g, "$1");
    const hint = error instanceof ImportError ? error.hint : undefined;
    return [
      {
        ...(frame ? this.#original(frame, error instanceof ImportError ? undefined : []) : { file: entry }),
        severity: "error",
        code: "stack-error",
        message: message.replace(/\.$/, "") || "The module threw an error without a message",
        path: "",
        ...(hint && { hint }),
      },
    ];
  }

  /** A message may name another place, such as that of an earlier declaration. */
  #withOriginalPlaces(message: string): string {
    let text = message;
    for (const file of this.#runner.compiled.keys()) {
      const place = new RegExp(`${file.replace(/[^\w/]/g, "\\$&")}:(\\d+):(\\d+)`, "g");
      text = text.replace(place, (_, line, column) =>
        placeOf(this.#original({ file, line: +line, column: +column }, [])),
      );
    }
    return text;
  }
}

function describe(thrown: unknown): string {
  return process.getBuiltinModule("node:util").inspect(thrown, { breakLength: Number.POSITIVE_INFINITY });
}

function realFile(file: string): string {
  let reason = "it is a folder";
  try {
    if (!statSync(file).isDirectory()) return realpathSync(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    reason = code === "ENOENT" ? "there is no such file" : message;
  }
  const message = `Cannot read ${file}: ${reason}`;
  throw new TemplateError([{ file, severity: "error", code: "unreadable-file", message, path: "" }]);
}

/** Runs the user's code with its stdout sent to stderr, and with each way in which it can fail turned into a rejection. */
async function supervised(run: () => Promise<Namespace>): Promise<Namespace> {
  const stdout = Object.getOwnPropertyDescriptor(process, "stdout") as PropertyDescriptor;
  const { stackTraceLimit } = Error;
  let fail: (thrown: unknown) => void = () => {};
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const stall = (): void => fail(new Error("A top-level await never finished"));
  Object.defineProperty(process, "stdout", { configurable: true, get: () => process.stderr });
  // The user's frame may lie far below the one that throws.
  Error.stackTraceLimit = 100;
  process.on("uncaughtException", fail).on("unhandledRejection", fail).on("beforeExit", stall);
  try {
    const namespace = await Promise.race([run(), failure]);
    // Node reports a rejection that nobody handles only after a turn of the event loop.
    await Promise.race([new Promise(setImmediate), failure]);
    return namespace;
  } finally {
    process.off("uncaughtException", fail).off("unhandledRejection", fail).off("beforeExit", stall);
    Error.stackTraceLimit = stackTraceLimit;
    Object.defineProperty(process, "stdout", stdout);
  }
}
