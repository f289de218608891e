import {
  type Code,
  diagnose,
  type Finding,
  keysOf,
  type Location,
  MAX_DEPTH,
  type Path,
  TemplateError,
  type Value,
} from "@stackloom/core";

/** Where a map entry or a list item starts in the text, and where its own members do. */
export interface Position {
  readonly offset: number;
  readonly members?: ReadonlyMap<string, Position> | undefined;
  /** The members were written elsewhere, and came here through an alias. */
  readonly isAlias?: boolean;
}

export interface Parsed {
  readonly value: Value;
  readonly position: Position;
  comments?(): ReadonlyMap<Path, readonly string[]>;
}

/** The offset of the entry at a path, or else of the nearest entry that holds it. */
export function offsetAt(root: Position, path: Path): number {
  let position = root;
  for (const key of keysOf(path)) {
    const member = position.members?.get(key);
    if (member === undefined) break;
    position = member;
  }
  return position.offset;
}

/** The text of a file that is being read, with the warnings that it has given cause for. */
export class SourceText {
  readonly file: string;
  readonly text: string;
  readonly findings: Finding[] = [];
  #lineStarts: number[] | undefined;

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
  }

  locate(offset: number): Location {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    const starts = this.#lineStarts;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.file, line: low + 1, column: offset - (starts[low] as number) + 1 };
  }

  warn(offset: number, finding: Finding): void {
    this.findings.push({ ...finding, severity: "warning", location: this.locate(offset) });
  }

  warnOfRepeat(offset: number, path: Path, key: string, earlier: Position): void {
    const { line } = this.locate(earlier.offset);
    this.warn(offset, {
      code: "duplicate-key",
      path,
      message: `The key ${JSON.stringify(key)} is repeated, so its value on line ${line} is ignored`,
      hint: "Remove or rename one of the two.",
    });
  }

  error(offset: number, code: Code, message: string, hint?: string): TemplateError {
    return new TemplateError([diagnose({ code, message, hint, path: "", location: this.locate(offset) })]);
  }

  tooDeep(offset: number): TemplateError {
    return this.error(offset, "input-limit", `Maps and lists nest more than ${MAX_DEPTH} deep`);
  }
}
