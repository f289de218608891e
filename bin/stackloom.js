#!/usr/bin/env node
// CommonJS, because starting Node's loader of ES modules takes longer than some whole commands.
require("../dist/lib/launch.cjs");
