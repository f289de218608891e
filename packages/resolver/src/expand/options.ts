import type { Context, Path, Source, Value, ValueMap } from "@stackloom/core";

/**
 * Runs a macro in place of its Lambda function. `fragment` is the map that holds the `Fn::Transform`, without that key,
 * or the whole template for a macro in the `Transform` section. What it returns takes the fragment's place.
 */
export type MacroHandler = (request: {
  readonly fragment: ValueMap;
  readonly parameters: ValueMap;
  readonly context: Context;
  readonly path: Path;
}) => Value;

/** Reads the local file that an `AWS::Include` names. `from` is the file that holds the include, if that is known. */
export type IncludeReader = (location: string, from: string | undefined) => Source;

export interface ExpansionOptions {
  /** Without this, includes stay as they are written. `includeFromDisk` of `stackloom/synth` is the usual one. */
  readonly include?: IncludeReader | undefined;
  /** Handlers of macros, by name. One for `AWS::Include` replaces the built-in one. Other macros stay as they are written. */
  readonly macros?: { readonly [name: string]: MacroHandler } | undefined;
}
