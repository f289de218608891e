import type { Diagnostic } from "@stackloom/core";
import { printable } from "../terminal/style.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;

/** GitHub Actions workflow commands, which show as annotations on a pull request. */
export function githubReport(diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .map(({ file, line, column, severity, code, message, hint }) => {
      const properties = Object.entries({ file, line, col: column, title: code })
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => `${name}=${encode(String(value), /[%\r\n:,]/g)}`);
      const text = encode(hint ? `${message}\n${hint}` : message, /[%\r\n]/g);
      return `::${COMMANDS[severity]} ${properties.join(",")}::${text}\n`;
    })
    .join("");
}

function encode(text: string, special: RegExp): string {
  return printable(text.replace(special, (character) => encodeURIComponent(character)));
}
