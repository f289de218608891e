import { asMap, POLICY_STRUCTS, type ResourceSchema, type Shape } from "@stackloom/core";
import { guardOf, typeOf } from "@stackloom/resolver";
import type { Suspicion } from "../analysis/analysis.ts";
import { factsOf } from "../analysis/variables.ts";
import type { Subject } from "../subject.ts";
import { ShapeCheck } from "./shapes.ts";

const POLICIES: ResourceSchema = { properties: {}, attributes: {}, types: POLICY_STRUCTS };

const ATTRIBUTES: Readonly<Record<string, (snapshot: readonly string[]) => Shape>> = {
  DeletionPolicy: (snapshot) => ({ enum: ["Delete", "Retain", "RetainExceptOnCreate", ...snapshot] }),
  UpdateReplacePolicy: (snapshot) => ({ enum: ["Delete", "Retain", ...snapshot] }),
  CreationPolicy: () => ({ struct: "CreationPolicy" }),
  UpdatePolicy: () => ({ struct: "UpdatePolicy" }),
};

export function* checkResourceAttributes(subject: Subject): Iterable<Suspicion> {
  for (const resource of subject.survey.names.in("Resources").values()) {
    const body = asMap(resource.body);
    for (const name in ATTRIBUTES) {
      if (body[name] === undefined) continue;
      const type = typeOf(body) ?? "";
      const shape = ATTRIBUTES[name]?.(
        subject.schemaOf(resource.logicalId)?.snapshots || !type.startsWith("AWS::") ? ["Snapshot"] : [],
      ) as Shape;
      const path = `${resource.path}/${name}`;
      const check = new ShapeCheck(subject, resource.logicalId, POLICIES);
      check.value(body[name], { shape }, { path, name, when: factsOf(guardOf(resource)) });
      for (const suspicion of check.suspicions) {
        // The survey reports an attribute that is of the wrong kind as a whole.
        if (suspicion.code === "wrong-type" && suspicion.path === path) continue;
        // No schema is published for these, so a key that is like none of ours may just be newer.
        const isNew = suspicion.code === "unknown-property" && !suspicion.hint?.startsWith("Did you mean");
        const isOwn = suspicion.code !== "analysis-incomplete";
        yield {
          ...suspicion,
          ...(isOwn && { code: "invalid-resource-attribute" }),
          ...(isNew && { severity: "warning" }),
        };
      }
    }
  }
}
