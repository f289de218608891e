import { originalPositionFor, type SourceMapInput, TraceMap } from "@jridgewell/trace-mapping";
import { type Location, TemplateError } from "@stackloom/core";
import type * as Oxc from "oxc-transform";
import { displayPath } from "../terminal/style.ts";
import { CallFinder } from "./call-finder.ts";
import { oxc } from "./oxc.ts";

const { transformSync, moduleRunnerTransformSync } = oxc("transform");

/** A module of the user's, as the body of a function. Its source maps are made only when somebody asks for a position. */
export class CompiledModule {
  readonly file: string;
  readonly text: string;
  readonly code: string;
  readonly isTypeScript: boolean;
  #maps: readonly TraceMap[] | undefined;
  #calls: CallFinder | undefined;

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
    this.isTypeScript = /\.[cm]?ts$/i.test(file);
    this.code = this.#transform(false).at(-1)?.code ?? "";
  }

  /** Where a position in `code` stands in the user's text. With `within`, the place of that part of the call there. */
  locate(line: number, column: number, within?: readonly string[]): Location {
    this.#maps ??= this.#transform(true).map((step) => new TraceMap(step.map as SourceMapInput));
    let position = { line: Math.max(line, 1), column: column - 1 };
    for (const map of this.#maps.toReversed()) {
      const before = originalPositionFor(map, position);
      const found = before.line === null ? originalPositionFor(map, { ...position, bias: -1 }) : before;
      position = { line: found.line ?? 1, column: found.column ?? 0 };
    }
    const place = { line: position.line, column: position.column + 1 };
    if (within === undefined) return { file: displayPath(this.file), ...place };
    this.#calls ??= new CallFinder(this.file, this.text);
    return { file: displayPath(this.file), ...this.#calls.refine(place, within) };
  }

  /** Whether the code does more with an imported name than export it again. */
  uses(name: string): boolean {
    const code = this.code.replace(/^\tget\(\) \{\n.*$/gm, "");
    return Array.from(code.matchAll(/__vite_ssr_import_\d+__\.([\w$]+)/g), (use) => use[1]).includes(name);
  }

  exportsType(name: string): boolean {
    const types = this.text.matchAll(/\b(?:type|interface)\s*(\{[^}]*\}|[\w$]+)/g);
    return Array.from(types).some(([, names = ""]) => names.split(/[^\w$]+/).includes(name));
  }

  /** Strips the types, if there are any, and then turns imports and exports into calls. */
  #transform(sourcemap: boolean): (Oxc.TransformResult | Oxc.ModuleRunnerTransformResult)[] {
    // Only a .cjs file is held to CommonJS: whatever its project says, any other may use import and top-level await.
    const name = /\.cjs$/i.test(this.file) ? "module.cjs" : "module.js";
    if (!this.isTypeScript) return [this.#checked(moduleRunnerTransformSync(name, this.text, { sourcemap }))];
    const stripped = this.#checked(transformSync("module.ts", this.text, { sourcemap }));
    return [stripped, moduleRunnerTransformSync(name, stripped.code, { sourcemap })];
  }

  #checked<Result extends { errors: Oxc.OxcError[] }>(result: Result): Result {
    const errors = result.errors.filter(({ severity }) => String(severity) === "Error");
    if (errors.length === 0) return result;
    const bytes = Buffer.from(this.text);
    throw new TemplateError(
      errors.map(({ message, labels, helpMessage }) => {
        // Offsets count bytes. Of two labels, as for a name declared twice, the later one is the offence.
        const offset = Math.max(0, ...labels.map((label) => label.start));
        const lines = bytes.toString("utf8", 0, offset).split("\n");
        return {
          file: displayPath(this.file),
          line: lines.length,
          column: (lines.at(-1) ?? "").length + 1,
          severity: "error",
          code: "syntax",
          message: message.replace(/\.$/, ""),
          path: "",
          ...(helpMessage && { hint: helpMessage.replace(/(?<![.?])$/, ".") }),
        };
      }),
    );
  }
}
