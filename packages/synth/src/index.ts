// What the other packages use. `public.ts` is the part that users see.
export * from "./public.ts";
export { readData } from "./read/read-file.ts";
