import { type Diagnostic, isError } from "@stackloom/core";

/** The exit statuses. Of several, the highest counts. */
export const Exit = { fine: 0, faultyInput: 1, wrongCall: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

export function worst(...statuses: readonly Exit[]): Exit {
  return Math.max(Exit.fine, ...statuses) as Exit;
}

export function statusOf(diagnostics: readonly Diagnostic[]): Exit {
  const errors = diagnostics.filter(isError);
  if (errors.some(({ code }) => code === "unreadable-file")) return Exit.wrongCall;
  return errors.length > 0 ? Exit.faultyInput : Exit.fine;
}

/** A call that cannot be carried out as it stands. A command that throws one exits with status 2. */
export class UsageError extends Error {
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}
