import { statSync } from "node:fs";
import { resolve } from "node:path";

const POLL_MILLISECONDS = 40;

/**
 * The files that one run has read. They are polled: they are few, and that sees an editor's save by renaming, a file
 * that does not exist yet, a change during the run, and a change on a mounted volume, which events each can miss.
 */
export class WatchedFiles {
  readonly #states = new Map<string, string>();

  /** Call it before reading the file. */
  add(path: string): void {
    const absolute = resolve(path);
    if (!this.#states.has(absolute)) this.#states.set(absolute, stateOf(absolute));
  }

  /** Waits until some have changed and come to rest, and gives those. */
  async changes(): Promise<string[]> {
    for (let last = ""; ; ) {
      await new Promise((wake) => setTimeout(wake, last ? POLL_MILLISECONDS / 4 : POLL_MILLISECONDS));
      const changed = [...this.#states.keys()]
        .map((path) => [path, stateOf(path)] as const)
        .filter(([path, state]) => state !== this.#states.get(path));
      if (last && last === changed.join()) return changed.map(([path]) => path);
      last = changed.join();
    }
  }
}

function stateOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "missing";
  }
}
