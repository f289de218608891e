import { Intake, reference } from "../authoring/intake.ts";
import type { Value } from "../model/document.ts";
import { Declaration } from "./declaration.ts";
import { setParameterLabel } from "./template-metadata.ts";

export class ParameterHandle extends Declaration {
  override toJSON(): Value {
    return reference("Ref", this.logicalId, [this.declared]);
  }

  label(text: string): this {
    setParameterLabel(this.recipe, new Intake(this.label), this.logicalId, text);
    return this;
  }

  set(changes: object): this {
    return this.change(this.set, [], changes);
  }
}
