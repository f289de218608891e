import { withMargins } from "./template-literal.ts";

export const LINE_WIDTH = 120;

/** Formats a module with Prettier, which is loaded only now: no other command should pay for it. */
export async function formatModule(code: string): Promise<string> {
  const [prettier, babel, estree] = await Promise.all([
    import("prettier/standalone"),
    import("prettier/plugins/babel"),
    import("prettier/plugins/estree"),
  ]);
  const formatted = await prettier.format(code, {
    parser: "babel-ts",
    plugins: [babel, estree.default],
    printWidth: LINE_WIDTH,
    embeddedLanguageFormatting: "off",
  });
  return withMargins(formatted, "  ");
}
