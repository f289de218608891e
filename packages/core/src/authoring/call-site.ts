import { fileURLToPath } from "node:url";
import type { Location } from "../model/source.ts";

/** A public function or method, whose caller is the user's code. */
export type Boundary = (...args: never[]) => unknown;

/** Where the user called into the library. Capturing a frame is cheap; its text is made only if somebody asks. */
export class CallSite {
  readonly #boundary: Boundary;
  readonly #trace: { stack?: string } = {};

  constructor(boundary: Boundary) {
    this.#boundary = boundary;
    const limit = Error.stackTraceLimit;
    // Two, because in `paths.map(localPath)` the caller is `map`, which has no file.
    Error.stackTraceLimit = 2;
    Error.captureStackTrace(this.#trace, boundary);
    Error.stackTraceLimit = limit;
  }

  get location(): Location | undefined {
    return framesOf(this.#trace.stack ?? "")[0];
  }

  /** An error whose stack starts at the user's line. For use while the call is still running. */
  error(message: string): Error {
    const error = new Error(message);
    Error.captureStackTrace(error, this.#boundary);
    return error;
  }
}

/** The places named in a V8 stack trace, innermost first. */
export function framesOf(stack: string): Location[] {
  const frames = stack.matchAll(/^ +at (?:async )?(?:[^\n/\\]*? \((.+):(\d+):(\d+)\)|(.+):(\d+):(\d+))$/gm);
  return Array.from(frames, (frame) => {
    const [file = "", line, column] = frame.slice(1).filter((part) => part !== undefined);
    return { file: file.startsWith("file:") ? fileURLToPath(file) : file, line: Number(line), column: Number(column) };
  });
}
