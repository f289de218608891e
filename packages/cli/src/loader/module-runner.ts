import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import { didYouMean, TemplateError } from "@stackloom/core";
import { displayPath } from "../terminal/style.ts";
import { CompiledModule } from "./compiled-module.ts";
import { ImportError, Specifiers, type Target } from "./specifiers.ts";

export type Namespace = Record<string, unknown>;

interface Instance {
  /** What `import` yields. */
  readonly namespace: Namespace;
  /** What `require` yields is its `exports`. */
  readonly module: { exports: unknown };
  readonly compiled?: CompiledModule;
  /** Set while the module runs. */
  running?: Promise<void> | undefined;
  isFinished: boolean;
  failure?: { readonly thrown: unknown };
  /** The modules that this one is waiting for. */
  readonly awaited: Set<Instance>;
}

const UTF8 = new TextDecoder("utf-8", { fatal: true });
const AWAITED_IMPORT = /(?<=^const __vite_ssr_import_\d+__ = )await(?= __vite_ssr_import__\()/gm;

/**
 * Runs the user's modules, each at most once. Node's loader hooks would take longer to start than a whole synth takes,
 * and could not forget a module between the runs of `--watch`.
 */
export class ModuleRunner {
  /** The modules that have been compiled, by their real paths. */
  readonly compiled: Map<string, CompiledModule> = new Map();
  readonly #instances = new Map<string, Instance>();
  readonly #specifiers = new Specifiers();
  readonly #onRead: (path: string) => void;

  /** `onRead` hears of each file before it is read, and of each folder in which a module was sought in vain. */
  constructor(onRead: (path: string) => void) {
    this.#onRead = onRead;
  }

  async run(file: string): Promise<Namespace> {
    return await this.#load({ kind: "module", file });
  }

  async #load(target: Target, importer?: Instance): Promise<Namespace> {
    if (target.kind === "library") return createRequire(target.file)(target.file);
    if (target.kind === "builtin") return namespaceOf(process.getBuiltinModule(target.file));
    if (target.kind === "package") {
      const { nativeImport } = await import("./native-import.ts");
      return withInterop(await nativeImport(isAbsolute(target.file) ? pathToFileURL(target.file).href : target.file));
    }
    const instance = this.#instance(target);
    // In a circle, the importer goes on with what has been exported so far.
    if (!instance.isFinished && !(importer && waitsFor(instance, importer))) {
      importer?.awaited.add(instance);
      // The extra tick lets `running` be set before the module can be asked for again.
      instance.running ??= Promise.resolve().then(() => this.#evaluate(instance, "import"));
      await instance.running;
      importer?.awaited.delete(instance);
    }
    if (instance.failure) throw instance.failure.thrown;
    return instance.namespace;
  }

  #require(specifier: string, file: string): Pick<Instance, "module" | "namespace"> {
    const target = this.#resolve(specifier, file, "require");
    if (target.kind !== "module" && target.kind !== "json") {
      const exports = createRequire(file)(target.file);
      return { module: { exports }, namespace: namespaceOf(exports) };
    }
    const instance = this.#instance(target);
    if (!instance.isFinished && !instance.running) {
      instance.running = Promise.resolve();
      this.#evaluate(instance, "require");
    }
    if (instance.failure) throw instance.failure.thrown;
    return instance;
  }

  #resolve(specifier: string, file: string, condition: "import" | "require"): Target {
    try {
      return this.#specifiers.resolve(specifier, file, condition);
    } catch (error) {
      this.#onRead(dirname(resolve(dirname(file), specifier)));
      throw error;
    }
  }

  #instance({ kind, file }: Target): Instance {
    let instance = this.#instances.get(file);
    if (instance) return instance;
    this.#onRead(file);
    const text = readText(file);
    if (kind === "json") {
      const exports = parseJson(file, text);
      instance = { namespace: namespaceOf(exports), module: { exports }, isFinished: true, awaited: new Set() };
    } else {
      const compiled = new CompiledModule(file, text);
      const namespace = Object.create(null, { __esModule: { value: true }, [Symbol.toStringTag]: { value: "Module" } });
      const exports = /__vite_ssr_export(s|All)__/.test(compiled.code) ? namespace : {};
      instance = { namespace, module: { exports }, compiled, isFinished: false, awaited: new Set() };
      this.compiled.set(file, compiled);
    }
    this.#instances.set(file, instance);
    return instance;
  }

  /** Runs a module: to its end for `require`, and otherwise as a promise. What it throws is kept in `failure`. */
  #evaluate(instance: Instance, mode: "import" | "require"): Promise<void> | void {
    const { namespace, module } = instance;
    const { file, code, isTypeScript } = instance.compiled as CompiledModule;
    const finish = (): void => {
      if (module.exports !== namespace) Object.assign(namespace, namespaceOf(module.exports));
      instance.isFinished = true;
    };
    const fail = (thrown: unknown): void => {
      instance.failure = { thrown };
      instance.isFinished = true;
    };
    const scope = this.#scope(instance, file, mode);
    const isStrict = isTypeScript || /__vite_ssr_(export|import_)/.test(code);
    // Blanks of the same length keep every position as the source map has it.
    const body = (mode === "import" ? code : code.replace(AWAITED_IMPORT, "     ")).replace(/^#!/, "//");
    // The inner function lets a module declare a `require` or a `__dirname` of its own.
    const head = `(function (${Object.keys(scope)}) { return ${mode === "import" ? "async " : ""}() => {`;
    try {
      const wrapper = runInThisContext(`${head}${isStrict ? '"use strict";' : ""}\n${body}\n}})`, {
        filename: file,
        lineOffset: -1,
      });
      const result = wrapper.apply(module.exports, Object.values(scope))();
      return mode === "import" ? result.then(finish, fail) : finish();
    } catch (thrown) {
      fail(thrown);
    }
  }

  /** What the code of a module refers to: CommonJS's names, and those into which its imports and exports were turned. */
  #scope(instance: Instance, file: string, mode: "import" | "require"): Record<string, unknown> {
    const { namespace, module } = instance;
    const load = async (specifier: string, { importedNames = [] }: { importedNames?: string[] } = {}) => {
      const target = this.#resolve(String(specifier), file, "import");
      const loaded = await this.#load(target, instance);
      const source = this.#instances.get(target.file);
      if (source?.isFinished !== false) requireNames(loaded, importedNames, specifier, source?.compiled);
      return loaded;
    };
    const locate = (specifier: string): string => this.#resolve(specifier, file, "import").file;
    const url = pathToFileURL(file).href;
    return {
      module,
      exports: module.exports,
      require: Object.assign((specifier: string) => this.#require(specifier, file).module.exports, {
        resolve: createRequire(file).resolve,
      }),
      __filename: file,
      __dirname: dirname(file),
      __vite_ssr_exports__: namespace,
      __vite_ssr_import__: mode === "import" ? load : (specifier: string) => this.#require(specifier, file).namespace,
      __vite_ssr_dynamic_import__: (specifier: string) => load(specifier),
      __vite_ssr_exportAll__: (source: Namespace) => {
        for (const name of Object.keys(source)) {
          if (name === "default" || name in namespace) continue;
          Object.defineProperty(namespace, name, { enumerable: true, configurable: true, get: () => source[name] });
        }
      },
      __vite_ssr_import_meta__: {
        url,
        filename: file,
        dirname: dirname(file),
        main: false,
        resolve: (specifier: string) =>
          /^(\.{0,2}\/|\w+:)/.test(specifier) ? new URL(specifier, url).href : pathToFileURL(locate(specifier)).href,
      },
    };
  }
}

function waitsFor(from: Instance, to: Instance): boolean {
  const reached = new Set([from]);
  for (const instance of reached) for (const next of instance.awaited) reached.add(next);
  return reached.has(to);
}

/** What importing a CommonJS module or a JSON file yields. */
function namespaceOf(exports: unknown): Namespace {
  const members: Namespace = Object(exports) === exports ? (exports as Namespace) : {};
  if (members.__esModule) return members;
  // A spread would run the getters, with which Node's own modules put off loading their heavy parts.
  return Object.create(null, {
    ...Object.getOwnPropertyDescriptors(members),
    default: { value: exports, enumerable: true },
  });
}

/** Node sees only those exports of a CommonJS package that it can find without running it. TypeScript promises all. */
function withInterop(namespace: Namespace): Namespace {
  const exports = namespace.default;
  if (Object(exports) !== exports) return namespace;
  return (exports as Namespace).__esModule
    ? { default: exports, ...(exports as object) }
    : { ...(exports as object), ...namespace };
}

function requireNames(
  namespace: Namespace,
  names: readonly string[],
  specifier: string,
  source?: CompiledModule,
): void {
  for (const name of names) {
    if (name in namespace) continue;
    // `export { Props } from "./types"` outlives the stripping of types, since one file cannot tell that it names a type.
    const types = source?.isTypeScript ? source.text.matchAll(/\b(?:type|interface)\s+([\w$]+)/g) : [];
    if (Array.from(types, (match) => match[1]).includes(name)) continue;
    const wanted = name === "default" ? "default export" : `export named ${name}`;
    throw new ImportError(`${specifier} has no ${wanted}`, didYouMean(name, Object.keys(namespace)));
  }
}

function readText(file: string): string {
  const bytes = readFileSync(file);
  try {
    return UTF8.decode(bytes);
  } catch {
    const [message, hint] = ["The file is not UTF-8", "Save it as UTF-8."];
    throw new TemplateError([
      { file: displayPath(file), severity: "error", code: "encoding", message, path: "", hint },
    ]);
  }
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ImportError(`${displayPath(file)} is not JSON: ${(error as Error).message}`);
  }
}
