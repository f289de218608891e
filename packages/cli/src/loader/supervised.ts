import { divertStdout } from "../terminal/output.ts";

/** Runs the user's code with its stdout sent to stderr, and with each way in which it can fail turned into a rejection. */
export async function supervised<Result>(run: () => Promise<Result>): Promise<Result> {
  const { exit } = process;
  const { stackTraceLimit } = Error;
  let fail: (thrown: unknown) => void = () => {};
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const stall = (): void => fail(new Error("A top-level await never finished"));
  divertStdout();
  // It would end the run without a word, and without the other inputs.
  process.exit = (code) => {
    throw new Error(`The module called process.exit(${code ?? ""})`);
  };
  // The user's frame may lie far below the one that throws.
  Error.stackTraceLimit = 100;
  process.on("uncaughtException", fail).on("unhandledRejection", fail).on("beforeExit", stall);
  try {
    const result = await Promise.race([run(), failure]);
    // Node reports a rejection that nobody handles only after a turn of the event loop.
    await Promise.race([new Promise(setImmediate), failure]);
    return result;
  } finally {
    process.off("uncaughtException", fail).off("unhandledRejection", fail).off("beforeExit", stall);
    Error.stackTraceLimit = stackTraceLimit;
    process.exit = exit;
  }
}
