#!/usr/bin/env node
// Node 22 and later can keep compiled code between runs.
process.getBuiltinModule("node:module").enableCompileCache?.();
const { main } = await import("../dist/lib/cli.js");
process.exitCode = await main(process.argv.slice(2));
// A timer or a socket that a stack left open must not keep the command running.
setTimeout(process.exit, 100).unref();
