import type { IncludeReader } from "@stackloom/resolver";

export interface ReviewOptions {
  /** Reads the files that `AWS::Include` names. `includeFromDisk` of `stackloom/synth` is the usual one. */
  readonly include?: IncludeReader | undefined;
}
