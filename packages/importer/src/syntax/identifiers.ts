/** Words that cannot name a constant in a module, or that would hide something that readers take for granted. */
const RESERVED = `
  arguments async await break case catch class const continue debugger default delete do else enum eval export exports
  extends false finally for function globalThis if implements import in instanceof interface let module new null package
  private protected public require return static super switch this throw true try typeof undefined var void while with
  yield Array Boolean Date Error Function Infinity JSON Map Math NaN Number Object Promise Proxy Record Set String Symbol
`;

/** `VPCId` as `VPC` and `Id`, and `ALBs` or `IPv6` as one word. Whatever is not a letter or a digit separates words. */
function wordsOf(name: string): string[] {
  return name.match(/[A-Z]{2,}(?:s|v\d+)(?![a-z])|[A-Z][A-Z\d]*(?![a-z])|[A-Z]?[a-z\d]+/g) ?? [];
}

const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export function camelCase(name: string): string {
  const [first = "", ...rest] = wordsOf(name).map((word) => word.toLowerCase());
  return first + rest.map(capitalized).join("");
}

export function pascalCase(name: string): string {
  return name
    .split(/[^A-Za-z\d]+/)
    .map(capitalized)
    .join("");
}

/** Hands out the identifiers of one module, each once. */
export class Identifiers {
  readonly #taken: Set<string>;
  readonly #repeats = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    this.#taken = new Set([...RESERVED.trim().split(/\s+/), ...taken]);
  }

  /** The first of the choices that is free, or else the last with a number. The last must start with a letter. */
  claim(...choices: readonly string[]): string {
    const last = choices.at(-1) as string;
    let name = choices.find((choice) => /^[A-Za-z]/.test(choice) && !this.#taken.has(choice));
    while (name === undefined || this.#taken.has(name)) {
      const count = (this.#repeats.get(last) ?? 1) + 1;
      this.#repeats.set(last, count);
      name = `${last}${count}`;
    }
    this.#taken.add(name);
    return name;
  }
}
