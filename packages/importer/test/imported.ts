import { importTemplate } from "../src/index.ts";

/** What a document becomes: the module, its code without line breaks, and the findings as `code path`. */
export async function imported(document, comments = {}) {
  const source = { document, locate: () => undefined, comments: () => new Map(Object.entries(comments)) };
  const { text, diagnostics } = await importTemplate(source);
  const flat = text
    .replace(/,\n *(?=[)\]])/g, "")
    .replace(/,\n *\}/g, " }")
    .replace(/(?<=[([])\n *|\n *(?=\.)/g, "")
    .replace(/\n */g, " ");
  return { text, flat, findings: diagnostics.map(({ code, path }) => `${code} ${path}`) };
}

export const queue = (Properties = {}, attributes = {}) => ({ Type: "AWS::SQS::Queue", Properties, ...attributes });
export const ref = (name) => ({ Ref: name });
