// Runs `tsc --checkJs`. It reports on every file that a checked one imports, so what it says of
// those in unchecked-javascript.json is dropped.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const unchecked = JSON.parse(readFileSync(".ci/unchecked-javascript.json", "utf8"));
const tsc = spawnSync("node_modules/.bin/tsc", ["--checkJs", "--pretty", "false"], { encoding: "utf8", maxBuffer: Infinity });
const reports = tsc.stdout?.split(/\n(?! )/).filter(Boolean) ?? [];
if (tsc.status !== 0 && reports.length === 0) throw tsc.error ?? new Error(tsc.stderr);

const errors = reports.filter((report) => !unchecked.some((path) => report.startsWith(`${path}(`)));
console.log(errors.join("\n") || "The JavaScript's types hold.");
process.exitCode = errors.length ? 1 : 0;
