import {
  asList,
  asMap,
  type Code,
  type Context,
  childPath,
  type Document,
  diagnose,
  type Finding,
  FOR_EACH,
  INCLUDE,
  isGenerator,
  isList,
  isMap,
  LANGUAGE_EXTENSIONS,
  type Location,
  MAX_DEPTH,
  MAX_EXPANSION,
  NO_VALUES,
  own,
  type Path,
  put,
  type Source,
  TemplateError,
  TRANSFORM,
  transformNames,
  type Value,
  type ValueMap,
  withValue,
} from "@stackloom/core";
import { type Environment, Evaluator } from "../evaluate/evaluator.ts";
import { isKnown, isUnknown, textOf, textsOf } from "../evaluate/handler.ts";
import { substitute } from "./substitute.ts";

/**
 * Runs a macro in place of its Lambda function. `fragment` is the map that holds the `Fn::Transform`, without that key,
 * or the whole template for a macro in the `Transform` section. What it returns takes the fragment's place.
 */
export type MacroHandler = (request: {
  readonly fragment: ValueMap;
  readonly parameters: ValueMap;
  readonly context: Context;
  readonly path: Path;
}) => Value;

/** Reads the local file that an `AWS::Include` names. `from` is the file that holds the include, if that is known. */
export type IncludeReader = (location: string, from: string | undefined) => Source;

export interface ExpansionOptions {
  /** Without this, includes stay as they are written. `includeFromDisk` of `stackloom/synth` is the usual one. */
  readonly include?: IncludeReader | undefined;
  /** Handlers of macros, by name. One for `AWS::Include` replaces the built-in one. Other macros stay as they are written. */
  readonly macros?: { readonly [name: string]: MacroHandler } | undefined;
}

/** A place in the template or in a file that it includes. */
export interface Written {
  readonly source: Source;
  readonly path: Path;
}

/** A template whose includes, macros and loops have been applied, as far as they can be. */
export interface Expansion extends Source {
  readonly faults: readonly Finding[];
  /** The parameters and mappings that went into it, and that it may therefore no longer mention. */
  readonly consumed: readonly Value[];
  written(path: Path): Written;
}

class LimitReached extends Error {}

export function expand(
  source: Source,
  environment: Omit<Environment, "document">,
  options: ExpansionOptions,
): Expansion {
  const expander = new Expander(source, environment, options);
  let document = source.document;
  try {
    document = expander.run();
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    throw new TemplateError([diagnose(expander.faults.at(-1) as Finding, source)]);
  }
  const written = (path: Path): Written => expander.written(path);
  const locate = (path: Path): Location | undefined => locateWritten(written(path));
  return { document, locate, written, faults: expander.faults, consumed: expander.consumed };
}

const locateWritten = ({ source, path }: Written): Location | undefined => source.locate(path);
const below = ({ source, path }: Written, key: string | number): Written => ({ source, path: childPath(path, key) });

/** Where the expander is: in the result, in what was written, and in which loops and included files. */
interface Position {
  readonly path: Path;
  readonly written: Written;
  readonly depth: number;
  readonly identifiers: readonly string[];
  readonly files: readonly (string | undefined)[];
}

class Expander {
  readonly faults: Finding[] = [];
  readonly consumed: Value[] = [];
  readonly #source: Source;
  readonly #environment: Omit<Environment, "document">;
  readonly #options: ExpansionOptions;
  /** Where the entries that were generated come from. */
  readonly #origins = new Map<Path, Written>();
  #document: Document;
  #generated = 0;

  constructor(source: Source, environment: Omit<Environment, "document">, options: ExpansionOptions) {
    this.#source = source;
    this.#document = source.document;
    this.#environment = environment;
    this.#options = options;
  }

  run(): Document {
    const written = { source: this.#source, path: "" };
    const root: Position = { path: "", written, depth: 0, identifiers: [], files: [] };
    const hasWork = this.#holdsGenerator(this.#document, root, 0);
    // Mappings go first, because a loop may take its collection from one that is included.
    const mappings = this.#document.Mappings;
    if (hasWork && mappings !== undefined) {
      this.#document = asMap(
        withValue(this.#document, ["Mappings"], this.#visit(mappings, this.#enter(root, "Mappings"))),
      );
    }
    if (hasWork) this.#document = asMap(this.#visit(this.#document, root));

    const pending = asList(this.#document.Transform).filter((transform, index) => {
      const position = { ...root, written: below(below(written, "Transform"), index) };
      const result = this.#applyMacro(isMap(transform) ? transform : { Name: transform }, this.#document, position);
      if (result !== undefined) this.#document = asMap(this.#visit(result, root));
      return result === undefined;
    });
    if (pending.length === asList(this.#document.Transform).length) return this.#document;
    return asMap(withValue(this.#document, ["Transform"], pending.length > 0 ? pending : undefined));
  }

  written(path: Path): Written {
    for (let end = path.length; end > 0 && this.#origins.size > 0; end = path.lastIndexOf("/", end - 1)) {
      const origin = this.#origins.get(path.slice(0, end));
      if (origin) return { source: origin.source, path: origin.path + path.slice(end) };
    }
    return { source: this.#source, path };
  }

  /** Also the first walk over a plain object, which nothing has yet checked for depth or for cycles. */
  #holdsGenerator(value: Value, position: Position, depth: number): boolean {
    if (typeof value !== "object" || value === null) return false;
    if (depth > MAX_DEPTH) this.#stop(position, `The template nests more than ${MAX_DEPTH} deep`);
    let found = false;
    for (const key in value) {
      if (this.#holdsGenerator((value as ValueMap)[key] as Value, position, depth + 1) || isGenerator(key))
        found = true;
    }
    return found;
  }

  #enter(position: Position, key: string | number): Position {
    return {
      ...position,
      path: childPath(position.path, key),
      written: below(position.written, key),
      depth: position.depth + 1,
    };
  }

  #visit(value: Value, position: Position): Value {
    if (position.depth > MAX_DEPTH)
      this.#stop(position, `Includes and loops make the template nest more than ${MAX_DEPTH} deep`);
    if (position.identifiers.length + position.files.length > 0)
      this.#count(position, typeof value === "string" ? 1 + (value.length >> 6) : 1);
    if (isList(value))
      return Object.freeze(value.map((item, index) => this.#visit(item, this.#enter(position, index))));
    if (!isMap(value)) return value;

    const entries: Record<string, Value> = {};
    for (const [key, item] of Object.entries(value)) {
      if (key === TRANSFORM) continue;
      const inner = this.#enter(position, key);
      const copies = key.startsWith(FOR_EACH) ? this.#loop(key, item, position) : undefined;
      if (copies) for (const copy of copies) this.#merge(entries, copy, key, inner);
      else this.#merge(entries, { [key]: isGenerator(key) ? item : this.#visit(item, inner) }, "Fn::ForEach", inner);
    }
    return own(value, TRANSFORM) === undefined
      ? Object.freeze(entries)
      : this.#transform(value[TRANSFORM] as Value, entries, position);
  }

  #merge(entries: Record<string, Value>, added: ValueMap, by: string, position: Position): void {
    for (const [key, value] of Object.entries(added)) {
      if (!Object.hasOwn(entries, key)) put(entries, key, value);
      else if (!isGenerator(key))
        this.#fail(position, "duplicate-logical-id", `${by} generates the key ${key}, which already exists`);
      // A loop that has to stay is kept once for each round of the loop around it.
      else put(entries, `${key}${Object.keys(entries).length}`, value);
    }
  }

  /** The copies that a loop stands for, or nothing if it has to stay. The survey reports one that is malformed. */
  #loop(key: string, operand: Value, outer: Position): ValueMap[] | undefined {
    const [identifier, collection = null, fragment, extra] = isList(operand) ? operand : [];
    const isEnabled = transformNames(this.#document).includes(LANGUAGE_EXTENSIONS);
    if (!isEnabled || typeof identifier !== "string" || !isMap(fragment) || extra !== undefined) return undefined;
    const position = this.#enter(outer, key);
    if (this.#environment.parameters.has(identifier) || outer.identifiers.includes(identifier)) {
      return this.#fail(
        position,
        "invalid-function",
        `The identifier ${identifier} of ${key} is already a parameter or that of an outer loop`,
      );
    }
    if (outer.identifiers.length >= 5)
      return this.#fail(position, "invalid-function", "Fn::ForEach nests at most five deep");
    if (own(asMap(this.#document.Resources), key.slice(FOR_EACH.length)) !== undefined) {
      this.#fail(position, "duplicate-logical-id", `The loop ${key} has the name of a resource`);
    }
    const members = textsOf(this.#evaluate(collection, this.#enter(position, 1)));
    if (!members) return undefined;
    this.consumed.push(collection);

    const body = below(position.written, 2);
    const clash = (twice: string): void =>
      this.#fail(position, "duplicate-logical-id", `${key} generates the key ${twice} twice`);
    const inLoop = { ...outer, identifiers: [...outer.identifiers, identifier] };
    return members.flatMap((member) => {
      this.#count(position, 1);
      return Object.entries(fragment).map(([written, value]) => {
        const copy = asMap(substitute({ [written]: value }, identifier, member, clash));
        return asMap(
          this.#visitGenerated(
            copy,
            inLoop,
            (generated) => (isGenerator(generated) ? body : below(body, written)),
            body,
          ),
        );
      });
    });
  }

  /** Expands entries that were generated into the map at `position`, and notes where each was written. */
  #visitGenerated(added: Value, position: Position, originOf: (key: string) => Written, container: Written): Value {
    if (!isMap(added)) return this.#visit(added, { ...position, written: container });
    const plain = Object.keys(added).filter((key) => !isGenerator(key));
    for (const key of plain) this.#origins.set(childPath(position.path, key), originOf(key));
    return this.#visit(added, { ...position, written: container });
  }

  #transform(calls: Value, siblings: ValueMap, position: Position): Value {
    const at = { ...position, written: below(position.written, TRANSFORM) };
    let result: Value = Object.freeze(siblings);
    const all = asList(calls);
    for (const [index, call] of all.entries()) {
      const applied: Value | undefined = isMap(result) ? this.#applyMacro(asMap(call), result, at) : undefined;
      if (applied === undefined)
        return Object.freeze({ ...asMap(result), [TRANSFORM]: index === 0 ? calls : all.slice(index) });
      result = applied;
    }
    return result;
  }

  /** What a macro makes of a fragment, or nothing if it has to stay. */
  #applyMacro(call: ValueMap, fragment: ValueMap, position: Position): Value | undefined {
    const name = textOf(call.Name) ?? "";
    const handler = own(this.#options.macros, name);
    if (!handler && name !== INCLUDE) return undefined;
    const parameters = this.#evaluate(call.Parameters ?? NO_VALUES, position);
    if (!isMap(parameters) || !isKnown(parameters)) return undefined;
    try {
      const { context } = this.#environment;
      const result = handler
        ? handler({ fragment, parameters, context, path: position.path })
        : this.#include(parameters.Location, fragment, position);
      if (result !== undefined) this.consumed.push(call.Parameters ?? null);
      return result;
    } catch (error) {
      if (error instanceof LimitReached || !(error instanceof Error)) throw error;
      const reason = error instanceof TemplateError ? error.diagnostics[0] : undefined;
      const isMissing = reason?.code === "unreadable-file";
      return this.#fail(
        position,
        isMissing ? reason.code : "transform-failed",
        `${name} failed: ${isMissing ? reason.message : error.message}`,
      );
    }
  }

  #include(location: Value | undefined, siblings: ValueMap, position: Position): Value | undefined {
    if (typeof location !== "string") throw new Error("it needs Parameters.Location, as text");
    // Nothing is ever downloaded.
    if (/^[a-z][a-z0-9]+:\/\//i.test(location) || !this.#options.include) return undefined;
    const included = this.#options.include(location, locateWritten(position.written)?.file);
    const file = included.locate("")?.file ?? location;
    const files = [...(position.files.length > 0 ? position.files : [this.#source.locate("")?.file]), file];
    if (files.indexOf(file) < files.length - 1)
      throw new Error(`the includes form a cycle: ${files.filter(Boolean).join(" -> ")}`);
    if (files.length > MAX_DEPTH) this.#stop(position, `Includes nest more than ${MAX_DEPTH} deep`);

    const root = { source: included, path: "" };
    const content = this.#visitGenerated(included.document, { ...position, files }, (key) => below(root, key), root);
    if (Object.keys(siblings).length === 0) return content;
    if (!isMap(content) || isUnknown(content))
      throw new Error(`${location} must hold a map, to be merged with the keys beside the include`);
    // Which side wins a clash is not documented. At the top level, sections are combined.
    const merged: Record<string, Value> = { ...siblings };
    for (const [key, value] of Object.entries(content)) {
      const present = own(merged, key);
      if (present !== undefined && position.path === "" && isMap(present) && isMap(value))
        put(merged, key, { ...present, ...value });
      else put(merged, key, value);
      if (present === undefined) continue;
      if (position.path === "") this.#origins.delete(childPath("", key));
      else
        this.#fail(
          position,
          "duplicate-key",
          `${location} and the map that includes it both have ${key}; the included value is used`,
          "warning",
        );
    }
    return Object.freeze(merged);
  }

  #evaluate(value: Value, position: Position): Value | undefined {
    const evaluator = new Evaluator({ ...this.#environment, document: this.#document });
    // What fails here stays in the template, and is reported when that is checked or resolved.
    return evaluator.evaluate(value, position.path);
  }

  #count(position: Position, values: number): void {
    this.#generated += values;
    if (this.#generated <= MAX_EXPANSION) return;
    this.#stop(
      position,
      `Includes and Fn::ForEach expand to more than the limit of ${MAX_EXPANSION.toLocaleString("en-US")} values`,
    );
  }

  #fail({ path, written }: Position, code: Code, message: string, severity: "error" | "warning" = "error"): undefined {
    this.faults.push({ code, message, path, severity, location: locateWritten(written) });
  }

  #stop(position: Position, message: string): never {
    this.#fail(position, "input-limit", message);
    throw new LimitReached();
  }
}
