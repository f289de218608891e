import { own, splitAttribute } from "@stackloom/core";
import type { Choices, Question } from "./choices.ts";
import { coarsen, consult, type Decision } from "./decision.ts";
import { type Entry, keyOf } from "./entries.ts";
import type { Reference } from "./term.ts";

/** How sure it is that a reference will yield something else. */
export type Renewal = "certain" | "possible";

/** Which references to an entry will yield something else: all of them, or those to some attributes. */
export interface Influence {
  readonly all?: Renewal;
  readonly attributes?: { readonly [name: string]: Renewal };
}

/** Remembers what happens to each entry, and tells those that refer to it. */
export class Spread {
  readonly #entries: ReadonlyMap<string, Entry>;
  readonly #influences = new Map<Entry, Decision<Influence>>();

  constructor(entries: readonly Entry[]) {
    this.#entries = new Map(entries.map((entry) => [keyOf(entry), entry]));
  }

  /** The resource that a reference reads, or the output if it is that of a nested stack. */
  targetOf({ logicalId, attribute }: Reference): Entry | undefined {
    const output = attribute?.startsWith("Outputs.") && `${logicalId}/${attribute.slice("Outputs.".length)}`;
    return (
      (output ? this.#entries.get(keyOf({ section: "Outputs", logicalId: output })) : undefined) ??
      // Under the Serverless transform, `Ref: Handler.Alias` reads a part of Handler.
      this.#entries.get(keyOf({ section: "Resources", logicalId: splitAttribute(logicalId)[0] }))
    );
  }

  record(entry: Entry, decision: Decision<{ readonly influence?: Influence } | undefined>): void {
    this.#influences.set(
      entry,
      coarsen(decision, (verdict) => verdict?.influence ?? {}),
    );
  }

  renewalOf(reference: Reference, choices: Choices): Renewal | Question | undefined {
    const target = this.targetOf(reference);
    const step = target && consult(this.#influences.get(target), choices);
    if (!step || "question" in step) return step?.question;
    return step.result.all ?? own(step.result.attributes, reference.attribute ?? "");
  }
}
