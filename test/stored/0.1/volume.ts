// Written by stackloom import, from the registry schema of Acme::Storage::Volume. To update it, import the schema again.
import * as $ from "stackloom";

/** A volume. */
export const Volume: $.ResourceType<Volume.Props, Volume.Attributes, "Acme::Storage::Volume"> = $.generatedType(
  "Acme::Storage::Volume",
  {
    properties: {
      Size: { shape: "integer", required: true },
      Tier: { shape: { enum: ["hot", "cold"] }, replaces: "yes" },
      Mounts: { shape: { list: { struct: "Mount" } } },
    },
    types: { Mount: { Path: { shape: "string", required: true } } },
    attributes: { Id: "string" },
  },
);

export declare namespace Volume {
  export type Props = {
    readonly Size: $.Req<$.Num>;
    readonly Tier?: $.Opt<$.Enum<"hot" | "cold">> | undefined;
    readonly Mounts?: $.Opt<$.List<Mount>> | undefined;
  };
  export type Attributes = {
    readonly Id: $.Expr<$.Text, "resources">;
  };
  export type Mount = {
    readonly Path: $.Req<$.Str>;
  };
}
