import { realpathSync, statSync } from "node:fs";
import {
  type Annotation,
  type Diagnostic,
  framesOf,
  isTemplate,
  type Location,
  placeOf,
  type Source,
  Template,
  TemplateError,
} from "@stackloom/core";
import { displayPath } from "../terminal/style.ts";
import { adopted } from "./foreign-document.ts";
import { ModuleRunner } from "./module-runner.ts";
import { ImportError } from "./specifiers.ts";
import { supervised } from "./supervised.ts";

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
    let exported: [string, unknown][];
    try {
      exported = Object.entries(await supervised(() => this.#runner.run(real)));
    } catch (thrown) {
      throw new TemplateError(this.#explain(thrown, file));
    }
    const templates = exported.filter((entry): entry is [string, Template] => isTemplate(entry[1]));
    const whole = templates.length === 1 ? { file: displayPath(real), line: 1, column: 1 } : undefined;
    if (templates.length > 0) return new Map(templates.map(([name, value]) => [name, this.#located(value, whole)]));
    const [promised] = exported.find(([, value]) => value instanceof Promise) ?? [];
    const hint = promised
      ? `The export ${promised} is a Promise. Put await before it.`
      : "Write export default Template.build((t) => { ... }), or export several by name.";
    const message = "The module exports no Template";
    throw new TemplateError([
      { file, line: 1, column: 1, severity: "error", code: "stack-error", message, path: "", hint },
    ]);
  }

  /**
   * A template knows places in the compiled code. This gives it those in the user's text. `whole` is the place of
   * the template as such, which spares a large stack its source maps just for the warning about its size.
   */
  #located(template: Source, whole?: Location): Source {
    if (!isTemplate(template)) return template;
    const relocate = (annotation: Annotation): Annotation =>
      annotation.kind === "nested-stack" ? { ...annotation, child: this.#located(annotation.child) } : annotation;
    const source = this.#sources.get(template) ?? {
      document: Object.getPrototypeOf(template) === Template.prototype ? template.document : adopted(template.document),
      annotations: template.annotations.map(relocate),
      locate: (path) => {
        if (path === "" && whole) return whole;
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
    const [message = "", ...rest] = this.#inUsersWords(wordsOf(error)).split(/\s*\n\s*/);
    const hint = error instanceof ImportError ? error.hint : rest.join(" ");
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

  /** A message may quote the compiled code, or name a place in it, such as that of an earlier declaration. */
  #inUsersWords(message: string): string {
    let text = message.replace(/\b__vite_ssr_import_\d+__\./g, "").replace(/\(0 , ([\w$]+)\)/g, "$1");
    for (const file of this.#runner.compiled.keys()) {
      const place = new RegExp(`${file.replace(/[^\w/]/g, "\\$&")}:(\\d+):(\\d+)`, "g");
      text = text.replace(place, (_, line, column) =>
        placeOf(this.#original({ file, line: +line, column: +column }, [])),
      );
    }
    return text;
  }
}

function wordsOf({ name, message, cause }: Error): string {
  const words = `${name === "Error" ? "" : `${name}: `}${message}`.trim();
  return cause instanceof Error ? `${words}\nCaused by ${cause}` : words;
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
