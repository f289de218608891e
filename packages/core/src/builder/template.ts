import { produce } from "immer";
import { type Boundary, CallSite } from "../authoring/call-site.ts";
import type { Document } from "../model/document.ts";
import type { Path } from "../model/path.ts";
import type { Annotation, Location, Source } from "../model/source.ts";
import type { Builder } from "./builder.ts";
import { createBuilder } from "./create-builder.ts";
import { documentOf, type Entry, type Trace, traceOf } from "./entry.ts";
import { keptHandles } from "./kept-handles.ts";
import { Recipe } from "./recipe.ts";

const BRAND = Symbol.for("stackloom.template");

/** A frozen CloudFormation template, with the handles that its recipe returned. It can be shared between stacks and tests. */
export class Template<Handles = unknown> implements Source {
  /** The template as CloudFormation's own JSON. */
  readonly document: Document;
  /** What the recipe returned. */
  readonly handles: Handles;
  readonly #entries: readonly Entry[];
  readonly #site: CallSite;
  #byPath: ReadonlyMap<Path, Entry> | undefined;

  private constructor(entries: readonly Entry[], handles: Handles, site: CallSite) {
    this.document = documentOf(entries);
    this.handles = handles;
    this.#entries = entries;
    this.#site = site;
    Object.freeze(this);
  }

  /**
   * Builds a template by running a recipe. Return the handles that extensions, tests and other stacks need.
   *
   * @example
   * export default Template.build((t) => {
   *   const jobs = t.resource("Jobs", Queue());
   *   t.output("JobsUrl", jobs);
   *   return { jobs };
   * });
   */
  static build<Handles = void>(recipe: (t: Builder) => Handles): Template<Handles> {
    return Template.#run(Template.build, [], recipe, undefined);
  }

  /**
   * Builds a new template on top of this one, which stays as it is. A recipe that returns nothing keeps the handles.
   *
   * @example
   * export const prod = base.extend((t, { jobs }) => {
   *   t.edit(jobs).retain();
   * });
   */
  extend<Next = void>(
    recipe: (t: Builder, handles: Handles) => Next,
    // biome-ignore lint/suspicious/noConfusingVoidType: a recipe without a return statement gives void
  ): Template<[Next] extends [void] ? Handles : Next> {
    return Template.#run(this.extend, this.#entries, recipe, this.handles) as never;
  }

  /** The call that wrote the value at a JSON Pointer, or else the nearest value that holds it. */
  locate(path: Path): Location | undefined {
    return this.trace(path).site.location;
  }

  /** The document, so that `JSON.stringify(template)` gives a deployable template. */
  toJSON(): Document {
    return this.document;
  }

  /** @internal */
  trace(path: Path): Trace {
    this.#byPath ??= new Map(this.#entries.map((entry) => [entry.declared.path, entry]));
    return traceOf(this.#byPath, path) ?? { site: this.#site, within: [] };
  }

  /** @internal */
  get annotations(): readonly Annotation[] {
    return this.#entries.flatMap(({ keys, declared, annotations }): readonly Annotation[] =>
      keys[0] === "Outputs" ? [...annotations, { kind: "export", output: declared, path: declared.path }] : annotations,
    );
  }

  /** One immer `produce` per recipe: one per declaration would copy the list each time. */
  static #run<Given, Handles>(
    boundary: Boundary,
    base: readonly Entry[],
    steps: (t: Builder, given: Given) => Handles,
    given: Given,
  ): Template<Handles> {
    const site = new CallSite(boundary);
    if (typeof steps !== "function") throw site.error("A recipe is a function: write (t) => { ... }.");
    let handles: unknown;
    const added: Entry[] = [];
    const edited = produce(base, (draft) => {
      const recipe = new Recipe(base, draft as unknown as Entry[], added);
      try {
        handles = keptHandles(steps(createBuilder(recipe), given) ?? given, recipe.exports);
      } finally {
        recipe.end();
      }
    });
    if (handles instanceof Promise) {
      // Whatever it declares after its first await throws, and this error already says why.
      handles.catch(() => {});
      throw site.error("A recipe cannot be async. Await what it needs first: stack modules may use top-level await.");
    }
    return new Template(edited.concat(added), handles as Handles, site);
  }

  static {
    Object.defineProperty(Template.prototype, BRAND, { value: true });
  }
}

/** True for a Template, whichever copy of the library made it. */
export function isTemplate(value: unknown): value is Template {
  return typeof value === "object" && value !== null && BRAND in value;
}
