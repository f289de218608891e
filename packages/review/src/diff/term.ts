import type { Question, Subject } from "./choices.ts";

/** A `Ref` or `Fn::GetAtt`. The logical id has the path of its nested stack before it. */
export interface Reference {
  readonly logicalId: string;
  readonly attribute?: string | undefined;
}

/** What a value means, whatever its spelling. Two terms with one id are equal in every configuration. */
export interface Term {
  readonly id: number;
  /** For a known scalar. */
  readonly text?: string;
  /** For text that is partly unknown: its parts, end to end. */
  readonly pieces?: readonly (string | Term)[];
  /** For a parameter or a pseudo parameter. */
  readonly subject?: Subject;
  /** For `Fn::Base64` of unknown text. */
  readonly encodes?: Term;
  /** For `Fn::Not`. */
  readonly negates?: Term;
  /** The outermost parts that an answer would simplify. */
  readonly open: readonly OpenPart[];
  readonly references: readonly Reference[];
  /** CloudFormation cannot evaluate it. */
  readonly fails: boolean;
}

export interface OpenPart {
  readonly id: number;
  readonly question: Question;
  readonly references: readonly Reference[];
}

const NONE: readonly never[] = [];

/** Numbers the terms of one comparison, so that comparing two takes one step however much they share. */
export class Terms {
  readonly #ids = new Map<string, number>();

  idOf(key: string): number {
    const id = this.#ids.get(key) ?? this.#ids.size;
    this.#ids.set(key, id);
    return id;
  }

  text(text: string): Term {
    return { id: this.idOf(`"${text}`), text, open: NONE, references: NONE, fails: false };
  }

  /** Anything that is made of parts: a list, a map, a call. */
  compound(kind: string, parts: readonly Term[] = NONE): Term {
    return {
      id: this.idOf(`${kind}(${parts.map((part) => part.id)})`),
      open: parts.flatMap((part) => part.open),
      references: parts.flatMap((part) => part.references),
      fails: parts.some((part) => part.fails),
    };
  }

  encoding(plain: Term): Term {
    if (plain.text !== undefined) return this.text(Buffer.from(plain.text).toString("base64"));
    return { ...this.compound("Fn::Base64", [plain]), encodes: plain };
  }

  /** The parts end to end, which is what `Fn::Join` and `Fn::Sub` both come to. */
  concatenation(parts: readonly (string | Term)[]): Term {
    const pieces: (string | Term)[] = [];
    for (const piece of parts.flatMap((part) => (typeof part === "string" ? part : piecesOf(part)))) {
      const last = pieces.at(-1);
      if (typeof piece === "string" && typeof last === "string") pieces[pieces.length - 1] = last + piece;
      else if (piece !== "") pieces.push(piece);
    }
    const terms = pieces.map((piece) => (typeof piece === "string" ? this.text(piece) : piece));
    return terms.length > 1 ? { ...this.compound("concatenation", terms), pieces } : (terms[0] ?? this.text(""));
  }
}

/** The term as one part, which waits for the answer to a question. */
export function asking(term: Term, question: Question | undefined): Term {
  return { ...term, open: question ? [{ id: term.id, question, references: term.references }] : NONE };
}

export function questionOf(term: Term | undefined): Question | undefined {
  return term?.open[0]?.question;
}

export function truthOf(term: Term): boolean | undefined {
  return term.text === undefined ? undefined : term.text === "true";
}

function piecesOf(term: Term): readonly (string | Term)[] {
  return term.pieces ?? [term.text ?? term];
}

/**
 * What makes two texts equal: `false` if nothing can, or the one value that a parameter needs, as `prod` for
 * `${Env}-logs` and `prod-logs`. `undefined` where it is not that simple.
 */
export function equate(a: Term, b: Term): Question | false | undefined {
  if (a.encodes && b.encodes) return equate(a.encodes, b.encodes);
  const [left, right] = [[...piecesOf(a)], [...piecesOf(b)]];
  if (!dropCommonEnd(left, right, 0) || !dropCommonEnd(left, right, -1)) return false;
  for (const [[unknown, ...more], known] of [
    [left, right],
    [right, left],
  ] as const) {
    const subject = typeof unknown === "object" && more.length === 0 ? unknown.subject : undefined;
    if (subject && known.every((piece) => typeof piece === "string")) return { subject, values: [known.join("")] };
  }
  const hasText = [...left, ...right].some((piece) => typeof piece === "string");
  return hasText && (left.length === 0 || right.length === 0) ? false : undefined;
}

/** Takes what they share off the start (0) or the end (-1) of both. False if they then hold different text there. */
function dropCommonEnd(left: (string | Term)[], right: (string | Term)[], end: 0 | -1): boolean {
  for (;;) {
    const [a, b] = [left.at(end), right.at(end)];
    if (typeof a === "string" && typeof b === "string") {
      const length = Math.min(a.length, b.length);
      const cut = (text: string): [shared: string, rest: string] =>
        end === 0
          ? [text.slice(0, length), text.slice(length)]
          : [text.slice(text.length - length), text.slice(0, text.length - length)];
      if (cut(a)[0] !== cut(b)[0]) return false;
      left.splice(end, 1, ...[cut(a)[1]].filter(Boolean));
      right.splice(end, 1, ...[cut(b)[1]].filter(Boolean));
    } else if (typeof a === "object" && typeof b === "object" && a.id === b.id) {
      left.splice(end, 1);
      right.splice(end, 1);
    } else return true;
  }
}
