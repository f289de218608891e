import { childPath, type Location, type Path, type Source } from "@stackloom/core";

/** A place in the template or in a file that it includes. */
export interface Written {
  readonly source: Source;
  readonly path: Path;
}

/** By identifier, the member that each of the enclosing loops has reached. */
export type Bindings = ReadonlyMap<string, string>;

/** Where an expansion is: in the result, in what was written, and in which loops and included files. */
export interface Position {
  readonly path: Path;
  readonly written: Written;
  readonly depth: number;
  readonly bindings: Bindings;
  /** The files that lead here, if this is in an included one. The template comes first. */
  readonly files: readonly (string | undefined)[];
  /** In a loop, an included file or the result of a macro. What is generated counts towards the limit. */
  readonly isGenerated?: true;
  /** At the top of a loop's fragment or an included file, whose entries end up in the map that holds the call. */
  readonly isMoved?: true | undefined;
  /** In a loop that has to stay. The members of outer loops are filled in, and nothing else is done. */
  readonly isPostponed?: true;
}

export const NO_BINDINGS: Bindings = new Map();

export function below({ source, path }: Written, key: string | number): Written {
  return { source, path: childPath(path, key) };
}

export function locateWritten({ source, path }: Written): Location | undefined {
  return source.locate(path);
}

/** The position of a member or an entry. In a loop, a key in the result may differ from the key as written. */
export function enter(outer: Position, key: string | number, writtenKey: string | number = key): Position {
  const { path, written, depth } = outer;
  return {
    ...outer,
    path: childPath(path, key),
    written: below(written, writtenKey),
    depth: depth + 1,
    isMoved: undefined,
  };
}

/** Where the parts of an expanded document were written. */
export class Origins {
  readonly #template: Source;
  readonly #moved = new Map<Path, Written>();

  constructor(template: Source) {
    this.#template = template;
  }

  note(path: Path, written: Written): void {
    this.#moved.set(path, written);
  }

  of(path: Path): Written {
    for (let end = path.length; end > 0 && this.#moved.size > 0; end = path.lastIndexOf("/", end - 1)) {
      const origin = this.#moved.get(path.slice(0, end));
      if (origin) return { source: origin.source, path: origin.path + path.slice(end) };
    }
    return { source: this.#template, path };
  }
}
