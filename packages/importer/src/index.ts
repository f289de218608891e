// What the other packages use. `public.ts` is the part that users see.
export { isRegistrySchema } from "./import-schema.ts";
export * from "./public.ts";
