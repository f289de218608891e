import { childPath, type Path } from "@stackloom/core";
import type { Position, SourceText } from "./source-text.ts";

interface Entry {
  readonly offset: number;
  readonly path: Path;
}

/**
 * Gives each comment to the entry that it describes: the next one if it has a line to itself, and otherwise the one on
 * its line. The file's header, and whatever follows the last entry, go to the document.
 */
export function commentsByPath(source: SourceText, offsets: readonly number[], root: Position): Map<Path, string[]> {
  const { text } = source;
  const entries = entriesOf(root, "", []).sort((a, b) => a.offset - b.offset);
  const comments = new Map<Path, string[]>();
  let next = 0;
  for (const offset of offsets) {
    while ((entries[next]?.offset ?? offset) < offset) next++;
    const lineStart = text.lastIndexOf("\n", offset) + 1;
    const lineEnd = text.indexOf("\n", offset);
    const isTrailing = text.slice(lineStart, offset).trim() !== "";
    let index = isTrailing ? next - 1 : next;
    // Of the entries on a line the outermost is meant, but `- Key: value` is about the key.
    while (isTrailing && startsEarlierOnLine(entries[index - 1], entries[index], lineStart)) index--;
    const path = next === 0 ? "" : (entries[index]?.path ?? "");
    const comment = text.slice(offset, lineEnd < 0 ? undefined : lineEnd);
    if (!comments.has(path)) comments.set(path, []);
    comments.get(path)?.push(comment.replace(/^# ?/, "").trimEnd());
  }
  return comments;

  function startsEarlierOnLine(earlier: Entry | undefined, entry: Entry | undefined, lineStart: number): boolean {
    if (earlier === undefined || entry === undefined || earlier.offset < lineStart) return false;
    return earlier.offset < entry.offset || text[entry.offset] === "!";
  }
}

function entriesOf(position: Position, path: Path, entries: Entry[]): Entry[] {
  for (const [key, member] of position.members ?? []) {
    // What a merge key brings was written earlier, and is listed there.
    if (member.offset < position.offset) continue;
    const entry = { offset: member.offset, path: childPath(path, key) };
    entries.push(entry);
    if (!member.isAlias) entriesOf(member, entry.path, entries);
  }
  return entries;
}
