import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";

const FOLDER = join(__dirname, "../cache");

/**
 * Keeps V8's bytecode for stackloom's own bundles between runs, beside them, as Python does. It holds nothing of the
 * user's. Node's own compile cache needs Node 22, and lacks the functions that are compiled when first called, which
 * are nearly all. Which those are depends on the kind of run, so each kind has its own entries.
 */
export function cacheCompiledCode(kindOfRun: string): { save(): void } {
  const unsaved = new Map<string, Script>();
  const loadPlainly = require.extensions[".js"];

  require.extensions[".cjs"] = (module, file) => {
    // The build escapes every other character.
    const source = dirname(file) === __dirname ? readFileSync(file, "ascii") : undefined;
    // Code that comes out of a cache cannot import().
    if (source === undefined || source.includes("import(")) return loadPlainly(module, file);
    const key = [basename(file), statSync(file).mtimeMs, kindOfRun, process.version, process.arch];
    const entry = join(FOLDER, key.join("-"));
    const cachedData = contentOf(entry);
    const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
      filename: file,
      ...(cachedData && { cachedData }),
    });
    if (script.cachedDataRejected !== false) unsaved.set(entry, script);
    script.runInThisContext()(module.exports, module.require.bind(module), module, file, __dirname);
  };

  return {
    save() {
      try {
        for (const [entry, script] of unsaved) {
          mkdirSync(FOLDER, { recursive: true });
          writeFileSync(`${entry}.${process.pid}`, script.createCachedData());
          renameSync(`${entry}.${process.pid}`, entry);
        }
      } catch {
        // A read-only installation runs without a cache.
      }
    },
  };
}

function contentOf(entry: string): Buffer | undefined {
  try {
    return readFileSync(entry);
  } catch {
    return undefined;
  }
}
