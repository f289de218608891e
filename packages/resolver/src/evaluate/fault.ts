import type { Code } from "@stackloom/core";

/** Thrown by the handler of a function that fails. The evaluator adds the path. Not an Error: no stack is wanted. */
export class Fault {
  readonly code: Code;
  readonly message: string;
  readonly hint: string | undefined;

  constructor(code: Code, message: string, hint?: string) {
    this.code = code;
    this.message = message;
    this.hint = hint;
  }
}

/** Returned by a handler whose result the context does not determine. The call then stays, with its operands evaluated. */
export const UNKNOWN: unique symbol = Symbol("unknown");
