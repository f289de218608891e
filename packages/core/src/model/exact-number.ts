let isInUse = false;

/** Most processes never make one, and can spare themselves the search. */
export function exactNumbersExist(): boolean {
  return isInUse;
}

/**
 * A number that a JavaScript number would spell differently. CloudFormation treats every scalar as text, so `8.0` is
 * not `8` to it, and a long integer keeps all its digits.
 */
export class ExactNumber {
  readonly text: string;

  constructor(text: string) {
    isInUse = true;
    this.text = text;
    Object.freeze(this);
  }

  toString(): string {
    return this.text;
  }

  valueOf(): number {
    return Number(this.text);
  }

  toJSON(): number {
    return Number(this.text);
  }
}

/** The number that decimal text stands for, kept as text where a double would lose digits or the decimal point. */
export function parseNumber(text: string): number | ExactNumber {
  const value = Number(text);
  if (/^[-+]?\d+$/.test(text)) return Number.isSafeInteger(value) ? value || 0 : new ExactNumber(`${BigInt(text)}`);
  if (!Number.isFinite(value)) return new ExactNumber(text);
  return Number.isSafeInteger(value) ? new ExactNumber(`${value}.0`) : value;
}
