import type { Path } from "@stackloom/core";
import { visible } from "../syntax/literals.ts";

interface Comment {
  readonly path: Path;
  readonly lines: readonly string[];
  written: boolean;
}

/** How the comments start that a compiler, a formatter or a linter would obey. */
const DIRECTIVE = /^[\s/]*(@|<reference|(prettier|biome)-ignore|eslint-|oxlint-)/;

/** The comments yet to be written. One whose value gets no line of its own goes to the nearest entry that holds it. */
export class Comments {
  /** By path, the comments at it and below it. */
  readonly #within = new Map<Path, Comment[]>();

  constructor(initial: ReadonlyMap<Path, readonly string[]> = new Map()) {
    for (const [path, lines] of initial) this.add(path, lines);
  }

  add(path: Path, lines: readonly string[]): void {
    const comment = { path, lines, written: false };
    for (let end = path.length; ; end = path.lastIndexOf("/", end - 1)) {
      const ancestor = path.slice(0, end);
      if (!this.#within.has(ancestor)) this.#within.set(ancestor, []);
      this.#within.get(ancestor)?.push(comment);
      if (end === 0) return;
    }
  }

  /** The lines of the comments at a path, each ending in a line break. */
  takeAt(path: Path): string {
    return printed(take(this.#within.get(path)?.filter((comment) => comment.path === path)));
  }

  /** The same, with those below the path that nothing else has taken. */
  takeWithin(path: Path): string {
    return printed(take(this.#within.get(path)));
  }

  /** Hands the comments within one path to another, for what the code states in a different place than the template. */
  move(from: Path, to: Path): void {
    this.add(to, take(this.#within.get(from)));
  }

  /** A member of an object or an array, under its comments. */
  above(path: Path, code: string): string {
    const comments = this.takeWithin(path);
    return comments === "" ? code : `\n${comments}${code}`;
  }
}

function take(comments: readonly Comment[] = []): string[] {
  const waiting = comments.filter(({ written }) => !written);
  for (const comment of waiting) comment.written = true;
  return waiting.flatMap(({ lines }) => lines);
}

function printed(lines: readonly string[]): string {
  return lines.map((line) => `// ${DIRECTIVE.test(line) ? "# " : ""}${visible(line, "\t")}\n`).join("");
}
