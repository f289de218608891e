import { gravest, isGraver } from "./change.ts";
import type { Choices, Question } from "./choices.ts";
import type { Look } from "./configurations.ts";
import { consult } from "./decision.ts";
import { declarationIfPresent } from "./declaration.ts";
import type { Difference } from "./differences.ts";
import type { Entry } from "./entries.ts";
import { questionOf, truthOf } from "./term.ts";
import { addition, type Found, modification, removal, type Verdict } from "./verdicts.ts";
import type { Views } from "./view.ts";

/** What happens to an entry under some choices. */
export function compare(entry: Entry, differences: readonly Difference[], views: Views): Look<Verdict | undefined> {
  const [wasThere, isThere] = [views.old.presenceOf(entry.old), views.new.presenceOf(entry.new)];
  const presence = questionOf(wasThere) ?? questionOf(isThere);
  if (wasThere.id === isThere.id && differences.length === 0) return { result: undefined };
  const old = declarationIfPresent(entry, entry.old, views.old);
  const current = declarationIfPresent(entry, entry.new, views.new);
  const isMoot = wasThere.fails || (truthOf(wasThere) === true && old?.fault !== undefined);

  if (old && (!current || (wasThere.id !== isThere.id && !truthOf(isThere)))) {
    const question = presence ?? questionOf(views.old.termOf(old.value.DeletionPolicy ?? null));
    return { result: removal(entry, old.value, views), question, isMoot };
  }
  if (!current) return { result: undefined, isMoot };
  const { found, question } = old ? foundIn(differences, views.new.choices, entry) : { found: [], question: undefined };
  if (!old || found.length === 0) {
    if (wasThere.id === isThere.id) return { result: undefined, isMoot };
    return { result: addition(entry, current.value, views), question: presence, isMoot };
  }
  const result = modification(entry, old.value, current, found, views);
  const policy = result.dataLoss ? questionOf(views.new.termOf(current.value.UpdateReplacePolicy ?? null)) : undefined;
  return { result, question: presence ?? question ?? policy, isMoot };
}

/**
 * The differences that show under some choices, or may. The question is about one that could still change the verdict:
 * once a resource is sure to be updated, it does not matter which further properties are. That keeps sixty independent
 * parameters to sixty questions.
 */
function foundIn(
  differences: readonly Difference[],
  choices: Choices,
  { section }: Entry,
): { found: Found[]; question: Question | undefined } {
  const settled: Found[] = [];
  const open: (Found & { question: Question })[] = [];
  for (const { path, attribute, impact, worst } of differences) {
    const step = consult(impact, choices);
    if (step && "question" in step) open.push({ path, attribute, ...worst, question: step.question });
    else if (step?.result) settled.push({ path, attribute, ...step.result });
  }
  const least = gravest(settled.map(({ effect }) => effect));
  const most = gravest(open.map(({ effect }) => effect));
  const renewed = new Set(settled.filter(({ isDoubtful }) => !isDoubtful).map(({ attribute }) => attribute));
  const telling =
    settled.length === 0 || isGraver(most, least) || section === "Outputs"
      ? open.find(({ effect }) => effect === most)
      : open.find(({ attribute }) => least === "update" && attribute !== undefined && !renewed.has(attribute));
  return { found: [...settled, ...open], question: telling?.question };
}
