/** Something that is no part of a template, and that came with its text from a web page, a chat or a merge. */
export interface Debris {
  readonly offset: number;
  readonly message: string;
  readonly hint: string;
}

const KINDS: readonly (readonly [pattern: RegExp, message: string, hint: string])[] = [
  [/^<{7} /m, "A merge conflict starts here", "Resolve it, and remove its markers."],
  [/^```/m, "This is the fence of a Markdown code block", "Remove it, and its partner."],
];

/** What is likely to have caused a syntax error. A parser's own complaint about these tends to mislead. */
export function findDebris(text: string, errorOffset: number): Debris | undefined {
  for (const [pattern, message, hint] of KINDS) {
    const offset = text.search(pattern);
    if (offset >= 0) return { offset, message, hint };
  }
  // In text a no-break space is harmless, so only one that stands for syntax on the error's line is blamed.
  const start = text.lastIndexOf("\n", errorOffset - 1) + 1;
  const before = /^(?:[ -]*|[^\n:]*: *)(?=\u00a0)/.exec(text.slice(start, start + 1000));
  if (!before) return undefined;
  const message = "This is a no-break space (U+00A0), which does not count as a blank";
  return { offset: start + before[0].length, message, hint: "Replace it with an ordinary space." };
}
