import { callName, type Document, isList, isMap, type Value, type ValueMap } from "@stackloom/core";
import { shortForm, type Tags, tagsBelow } from "./short-tag.ts";
import { inlineScalar, literalBlock, suitsBlock } from "./yaml-scalar.ts";

/** A call is written on one line if it ends by this column. */
const WIDTH = 100;

/** A reader looks only 1,024 bytes ahead for a key's colon, so a longer key is announced by `?`. */
const LONGEST_KEY = 300;

/** The sections whose entries take several lines each, and are set apart by blank ones. */
const SPACED = new Set(["Parameters", "Rules", "Mappings", "Resources", "Outputs"]);

/** A template as YAML for people to read. Minified, it has a line for each section and no spare blanks. */
export function printYaml(document: Document, minify: boolean): string {
  const printer = new Printer();
  for (const [section, value] of Object.entries(document)) {
    const tags = section === "Conditions" ? "conditions" : "functions";
    if (minify) printer.compactEntry(section, value, tags);
    else printer.section(section, value, tags);
  }
  return printer.text() || "{}\n";
}

class Printer {
  readonly #parts: string[] = [];

  text(): string {
    return this.#parts.join("");
  }

  compactEntry(key: string, value: Value, tags: Tags): void {
    this.#parts.push(`${blockKey(key, "")} ${flow(value, tags, Number.POSITIVE_INFINITY, ",")}\n`);
  }

  section(name: string, value: Value, tags: Tags): void {
    this.#blankLine();
    const declarations = SPACED.has(name) && isMap(value) ? Object.entries(value) : [];
    if (declarations.length === 0) this.#entry(name, value, "", "", tags);
    else this.#parts.push(`${name}:\n`);
    for (const [index, [logicalId, declaration]] of declarations.entries()) {
      if (index > 0) this.#blankLine();
      this.#entry(logicalId, declaration, "  ", "  ", tags);
    }
  }

  /** A block that keeps its final blank lines would take in one more, and sets itself apart anyway. */
  #blankLine(): void {
    if (this.#parts.at(-1)?.endsWith("\n\n") === false) this.#parts.push("\n");
  }

  /** `lead` is what stands before the key on its line: the indentation, with the dashes of any lists that start here. */
  #entry(key: string, value: Value, lead: string, indent: string, tags: Tags): void {
    this.#value(lead + blockKey(key, indent), value, `${indent}  `, tagsBelow(key, tags), false);
  }

  /** Writes a value after `head`, which ends in a key's colon or an item's dash. Its own lines start with `indent`. */
  #value(head: string, value: Value, indent: string, tags: Tags, afterDash: boolean): void {
    const call = shortForm(value, tags);
    if (call) {
      const inner = tagsBelow(call.tag, tags);
      const line = `${head} ${call.tag}`;
      const short = isList(call.operand) ? flow(call.operand, inner, WIDTH - line.length - 1, ", ") : undefined;
      if (short === undefined) this.#value(line, call.operand, indent, inner, false);
      else this.#parts.push(`${line} ${short}\n`);
    } else if (typeof value === "string" && suitsBlock(value)) {
      this.#parts.push(`${head} ${literalBlock(value, indent)}`);
    } else if (isList(value) || isMap(value)) {
      this.#collection(head, value, indent, tags, afterDash);
    } else {
      this.#parts.push(`${head} ${inlineScalar(value, false)}\n`);
    }
  }

  #collection(head: string, value: readonly Value[] | ValueMap, indent: string, tags: Tags, afterDash: boolean): void {
    const entries = Object.entries(value);
    if (entries.length === 0) this.#parts.push(`${head} ${isList(value) ? "[]" : "{}"}\n`);
    else if (!afterDash) this.#parts.push(`${head}\n`);
    let lead = afterDash ? `${head} ` : indent;
    for (const [key, member] of entries) {
      if (isList(value)) this.#value(`${lead}-`, member, `${indent}  `, tags, true);
      else this.#entry(key, member, lead, indent, tags);
      lead = indent;
    }
  }
}

function blockKey(key: string, indent: string): string {
  const text = inlineScalar(key, false);
  return text.length > LONGEST_KEY ? `? ${text}\n${indent}:` : `${text}:`;
}

/** A value in flow style, if it fits in `room` columns. It gives up as soon as it cannot, so trying costs little. */
function flow(value: Value, tags: Tags, room: number, comma: string): string | undefined {
  if (room <= 0) return undefined;
  const call = shortForm(value, tags);
  if (call) {
    const operand = flow(call.operand, tagsBelow(call.tag, tags), room - call.tag.length - 1, comma);
    return operand && `${call.tag} ${operand}`;
  }
  if (!isList(value) && !isMap(value)) {
    if (typeof value === "string" && Number.isFinite(room) && (value.length > room || suitsBlock(value))) {
      return undefined;
    }
    const text = inlineScalar(value, true);
    return text.length > room ? undefined : text;
  }
  // A call in its long form would need its name in quotes here, and reads better as a block.
  if (Number.isFinite(room) && callName(value) !== undefined) return undefined;
  let members = "";
  for (const [key, member] of Object.entries(value)) {
    if (members !== "") members += comma;
    if (isMap(value)) {
      const text = inlineScalar(key, true);
      members += text.length > LONGEST_KEY ? `? ${text} : ` : `${text}: `;
    }
    const text = flow(member, tagsBelow(key, tags), room - members.length - 2, comma);
    if (text === undefined) return undefined;
    members += text;
  }
  return isList(value) ? `[${members}]` : `{${members}}`;
}
