import { typeOf } from "./names.ts";
import type { Reference, Survey } from "./survey.ts";

/** What the Serverless transform leaves on the resource itself. Its events, alarms and so on become other resources. */
const KEPT_BY_SERVERLESS =
  /^\/(DependsOn|Properties\/(Environment|Role|Policies|Layers|VpcConfig|DefinitionBody|Definition|DefinitionSubstitutions|Parameters))(\/|$)/;

/** The references that make one resource wait for another. */
export function orderingReferences({ references }: Survey): Reference[] {
  return references.filter(({ owner, path }) => {
    if (owner.section !== "Resources") return false;
    const type = typeOf(owner.body) ?? "";
    if (type.startsWith("AWS::Serverless::")) return KEPT_BY_SERVERLESS.test(path.slice(owner.path.length));
    // A module stands for several resources, and which of them gets a value is not known.
    return !type.endsWith("::MODULE");
  });
}
