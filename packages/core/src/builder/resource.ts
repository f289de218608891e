import { Intake, reference } from "../authoring/intake.ts";
import { originOf } from "../authoring/origin.ts";
import { nameOf } from "../functions/name-of.ts";
import type { Value } from "../model/document.ts";
import { Declaration } from "./declaration.ts";

export class ResourceHandle extends Declaration {
  override toJSON(): Value {
    return reference("Ref", this.logicalId, [this.declared]);
  }

  /** The types know which attributes there are, and `validate` checks them; at run time any name gives its GetAtt. */
  get attrs(): object {
    const get = (_: object, name: string | symbol): Value | undefined =>
      typeof name === "string" && name !== "then" && name !== "toJSON"
        ? reference("Fn::GetAtt", [this.logicalId, name], [this.declared])
        : undefined;
    return new Proxy(NO_ATTRIBUTES, { get });
  }

  when(condition: unknown): this {
    return this.assign(this.when, ["Condition"], nameOf(condition));
  }

  dependsOn(...resources: unknown[]): this {
    const intake = new Intake(this.dependsOn);
    for (const resource of resources)
      this.recipe.append(this.declared, ["DependsOn"], intake.copy(nameOf(resource)), intake);
    return this;
  }

  retain(): this {
    return this.assign(this.retain, ["DeletionPolicy"], "Retain").assign(
      this.retain,
      ["UpdateReplacePolicy"],
      "Retain",
    );
  }

  deletionPolicy(policy: unknown): this {
    return this.assign(this.deletionPolicy, ["DeletionPolicy"], policy);
  }

  updateReplacePolicy(policy: unknown): this {
    return this.assign(this.updateReplacePolicy, ["UpdateReplacePolicy"], policy);
  }

  creationPolicy(policy: unknown): this {
    return this.assign(this.creationPolicy, ["CreationPolicy"], policy);
  }

  updatePolicy(policy: unknown): this {
    return this.assign(this.updatePolicy, ["UpdatePolicy"], policy);
  }

  metadata(entries: object): this {
    const given = Object.entries(entries).filter(([, value]) => value !== undefined);
    if (originOf(entries) || Object.keys(entries).length === 0)
      return this.assign(this.metadata, ["Metadata"], entries);
    for (const [key, value] of given) this.assign(this.metadata, ["Metadata", key], value);
    return this;
  }

  set(properties: object): this {
    return this.change(this.set, ["Properties"], properties);
  }
}

/** A class instance, so that `attrs` itself is refused as a value. */
const NO_ATTRIBUTES: object = new (class Attributes {})();
