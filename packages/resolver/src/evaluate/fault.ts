import type { Code, Severity } from "@stackloom/core";

/** Thrown by the handler of a function that fails. The evaluator adds the path. Not an Error: no stack is wanted. */
export class Fault {
  readonly code: Code;
  readonly message: string;
  readonly hint: string | undefined;
  /** A warning where the call has no sensible result, but the service is not known to refuse it. */
  readonly severity: Severity;

  constructor(code: Code, message: string, hint?: string, severity: Severity = "error") {
    this.code = code;
    this.message = message;
    this.hint = hint;
    this.severity = severity;
  }
}

/** Returned by a handler whose result the context does not determine. The call then stays, with its operands evaluated. */
export const UNKNOWN: unique symbol = Symbol("unknown");
