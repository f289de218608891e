import { CommanderError } from "commander";
import { Exit, UsageError } from "./exit.ts";
import { createProgram } from "./program.ts";
import { printError, printProblem } from "./terminal/output.ts";
import { printable } from "./terminal/style.ts";

/** Runs the `stackloom` command with the given arguments, and gives its exit status. */
export async function main(argv: readonly string[]): Promise<number> {
  let status: Exit = Exit.fine;
  try {
    await createProgram(argv[0] ?? "", (result) => {
      status = result;
    }).parseAsync(argv, { from: "user" });
    return status;
  } catch (error) {
    // Commander has already printed the help, the version or its complaint.
    if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.fine : Exit.wrongCall;
    if (error instanceof UsageError) printProblem(error);
    else printError(`${printable(`stackloom failed: ${error}`)}\nSet STACKLOOM_DEBUG=1 to see where.\n`);
    if (process.env.STACKLOOM_DEBUG) throw error;
    return Exit.wrongCall;
  }
}
