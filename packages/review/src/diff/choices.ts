/** Something that the context leaves unknown, and that a change can depend on. */
export interface Subject {
  /** The id of its term, so the same on both sides. */
  readonly id: number;
  readonly name: string;
  /** Every value that it can take, if they are listed. */
  readonly domain?: readonly string[] | undefined;
  readonly isSecret?: boolean;
  permits?(text: string): boolean;
  /** What other choices make it: the partition follows from the region. */
  impliedBy?(choices: Choices): string | undefined;
}

/** Which of these values the subject has, if any. */
export interface Question {
  readonly subject: Subject;
  readonly values: readonly string[];
  /** For the key of a mapping, the id of what each value picks. */
  readonly picks?: ReadonlyMap<string, number>;
}

interface Answer {
  readonly subject: Subject;
  readonly is?: string | undefined;
  readonly isNot: ReadonlySet<string>;
}

const DOMAINS = new WeakMap<readonly string[], ReadonlySet<string>>();

function isListed({ domain }: Subject, text: string): boolean | undefined {
  if (domain && !DOMAINS.has(domain)) DOMAINS.set(domain, new Set(domain));
  return domain && DOMAINS.get(domain)?.has(text);
}

/** The answers given so far. They stand for every configuration that agrees with them. */
export class Choices {
  static readonly NONE: Choices = new Choices(new Map());

  /** Equal for equal answers, in whichever order they were given. */
  readonly key: string;
  readonly #answers: ReadonlyMap<number, Answer>;

  private constructor(answers: ReadonlyMap<number, Answer>) {
    this.#answers = answers;
    this.key = [...answers]
      .map(([id, { is, isNot }]) => JSON.stringify([id, is ?? [...isNot].sort()]))
      .sort()
      .join();
  }

  valueOf(id: number): string | undefined {
    return this.#answers.get(id)?.is;
  }

  allows(subject: Subject, text: string): boolean {
    const answer = this.#answers.get(subject.id);
    if (answer?.is !== undefined) return answer.is === text;
    return !answer?.isNot.has(text) && (isListed(subject, text) ?? subject.permits?.(text) ?? true);
  }

  choose(subject: Subject, is: string | undefined, isNot: ReadonlySet<string> = new Set()): Choices {
    return new Choices(new Map(this.#answers).set(subject.id, { subject, is, isNot }));
  }

  /** These choices and "none of those values", unless the subject has no others. */
  exclude({ subject, values }: Question): Choices | undefined {
    const isNot = new Set([...(this.#answers.get(subject.id)?.isNot ?? []), ...values]);
    const left = subject.domain?.filter((value) => !isNot.has(value));
    return left?.length === 0 ? undefined : this.choose(subject, left?.length === 1 ? left[0] : undefined, isNot);
  }

  get subjects(): Subject[] {
    return [...this.#answers.values()].map(({ subject }) => subject);
  }

  get isContradictory(): boolean {
    return this.subjects.some((subject) => {
      const implied = subject.impliedBy?.(this);
      return implied !== undefined && !this.allows(subject, implied);
    });
  }
}
