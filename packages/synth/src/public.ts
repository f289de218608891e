// `stackloom/synth`: reading, checking and writing templates.
export { type EmitOptions, emit, type Format } from "./emit/emit.ts";
export { type ReadOptions, read } from "./read/read.ts";
export { includeFromDisk, readFile } from "./read/read-file.ts";
