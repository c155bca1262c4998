// Each line of globals.txt must reach its propagator, and have the solutions of its definition in
// MiniZinc's own library. Reified, it must be true for those and false for all other values.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { installed, newest, program, run } from "./compilers.js";

const ASSIGNMENTS = 5 ** 4 * 4;

/** All variables are in one array, so that the output has them even where one is fixed. */
const model = (file, constraint) => `
  include "${file}.mzn";
  enum Colour = {Red, Green, Blue};
  array [1..6] of var -1..3: all :: add_to_output;
  array [0..3] of var int: x = array1d(0..3, all[1..4]);
  var 0..3: y = all[5];
  var 0..1: truth = all[6];
  function var Colour: colour(var int: n) :: promise_total = to_enum(Colour, 1 + (n + 1) mod 3);
  function var opt int: maybe(var int: n) :: promise_total = if n < 3 then n else <> endif;
  array [1..3] of var opt int: starts = [maybe(x[i]) | i in 0..2];
  array [1..6] of int: from = [1, 2, 3, 3, 4, 2];
  array [1..6] of int: to = [2, 3, 1, 4, 2, 1];
  array [1..4] of var bool: ns = [x[3] != 0, x[3] != 1, x[3] != 2, x[3] < 3 /\\ x[3] != 1];
  array [1..6] of var bool: es = [x[i] in values | i in 0..2, values in [{1, 3}, {2, 3}]];
  constraint ${constraint};`;

/** The values of x and y in each solution, by the value of `truth`. */
function solutions(flatzinc) {
  const output = run(program, ["-a", "-"], flatzinc);
  assert.match(output, /=====\n$/);
  assert.doesNotMatch(output, /UNKNOWN/);
  const found = [[], []];
  for (const [, values, truth] of output.matchAll(/\[(.*), (\d)\]/g)) found[truth].push(values);
  return { accepted: found[1].sort(), rejected: found[0].sort() };
}

async function check(compiler, file, propagator, constraint, remark) {
  const compile = (text, flags) => compiler.compile(model(file, text), flags);
  const native = await compile(`truth = 1 /\\ ${constraint}`);
  if (propagator !== "-") assert.match(native, new RegExp(`^constraint csp_${propagator}\\(`, "m"));

  const standard = await compile(`truth = 1 /\\ ${constraint}`, ["-G", "std"]);
  assert.doesNotMatch(standard, /^constraint csp_/m);
  const { accepted } = solutions(standard);
  assert.deepEqual(solutions(native).accepted, accepted);
  if (remark === "not reified") return;

  const reified = solutions(await compile(`truth = 1 <-> ${constraint}`));
  assert.deepEqual(reified.accepted, accepted);
  assert.equal(new Set([...reified.accepted, ...reified.rejected]).size, ASSIGNMENTS);
  assert.equal(reified.accepted.length + reified.rejected.length, ASSIGNMENTS);
}

const table = readFileSync(new URL("globals.txt", import.meta.url), "utf8");
for (const line of table.split("\n").filter((line) => line && !line.startsWith("#"))) {
  const [, file, propagator, constraint, remark] = line.match(/^(\S+) +(\S+) +(.*?)(?: +% (.*))?$/);
  for (const compiler of remark === "newest only" ? [newest] : [installed, newest]) {
    const name = `${constraint} under ${compiler.version}`;
    test(name, () => check(compiler, file, propagator, constraint, remark));
  }
}
