// What the other packages use. `public.ts` is the part that users see.
export { type EmitOptions, emit, type Format } from "./emit/emit.ts";
export { type ReadOptions, read } from "./read/read.ts";
export { includeFromDisk, readData, readFile } from "./read/read-file.ts";
export { type ValidateOptions, validate } from "./validate/validate.ts";
