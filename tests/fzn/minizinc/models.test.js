// Whole models with known answers, from MiniZinc's text to the solver's last line.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { installed, newest, program, run } from "./compilers.js";

const roundTrip = readFileSync(new URL("round_trip.mzn", import.meta.url), "utf8");

/** The number of solutions, once the solver has proved that there are no more. */
function count(flatzinc) {
  const output = run(program, ["-a", "-t", "20000", "-"], flatzinc);
  assert.match(output, /(==========|=====UNSATISFIABLE=====)\n$/);
  return output.split("----------").length - 1;
}

test("MiniZinc finds the installed solver, passes its flags and shows its answer", () => {
  for (const learning of ["off", "on"]) {
    assert.equal(
      run("minizinc", ["--solver", "csp", "--learning", learning, "-"], roundTrip),
      "15 by [2, 3, 4, 5, 1], long from {2,4}\n----------\n==========\n",
    );
  }
});

test("the newest MiniZinc compiles globals.mzn, and knows all our parameter names", async () => {
  assert.equal(newest.version, "2.10");
  const flatzinc = await newest.compile(roundTrip, ["--warn-non-authoritative-names"]);
  assert.match(run(program, ["-"], flatzinc), /\[2, 3, 4, 5, 1\].*==========\n$/s);
});

test("MiniZinc passes on the request for all optimal solutions", () => {
  const model = "var 1..3: x; var 1..3: y; constraint x != y; solve maximize x + y;";
  const output = run("minizinc", ["--solver", "csp", "--all-optimal", "--canonicalize", "-"], model);
  assert.equal(output.replaceAll(/[-\n]/g, ""), "x = 2;y = 3;x = 3;y = 2;==========");
});

test("FlatZinc in JSON has the solutions that it has as text", async () => {
  const endless = "var 1..9: x; var bool: b; constraint set_in_reif(x, 2..infinity, b);";
  for (const model of [roundTrip, endless]) {
    const json = await newest.compile(model, ["--fzn-format", "json"]);
    assert.match(json, /^{/);
    assert.equal(run(program, ["-a", "-"], json), run(program, ["-a", "-"], await newest.compile(model)));
  }
});

test("the states of an automaton may count from 0", async () => {
  const model = (constraint) => `include "regular.mzn"; array [1..3] of var 1..2: x;
    array [0..1, 1..2] of opt 0..1: next = array2d(0..1, 1..2, [0, 1, 1, <>]);
    constraint ${constraint} regular(x, next, 0, {1});`;
  assert.equal(count(await newest.compile(model(""))), 3);
  assert.equal(count(await newest.compile(model("not"))), 5);
});

for (const compiler of [installed, newest]) {
  test(`globals hold for empty arrays under ${compiler.version}`, async () => {
    const globals = `all_different(none); alldifferent_except_0(none); circuit(none);
      subcircuit(none); inverse(none, none); regular(none, 1, 1, [| 1 |], 1, {1});
      value_precede(1, 2, none); value_precede_chain([1, 2], none); seq_precede_chain(none);
      count(none, y, 0); diffn(none, none, none, none); disjunctive_strict(none, none)`;
    const model = (context) => `include "globals.mzn"; array [1..0] of var 1..3: none; var 1..3: y;
      ${globals.split(";").map((global) => `constraint ${context} ${global};`).join("")}`;
    assert.equal(count(await compiler.compile(model(""))), 3);
    assert.equal(count(await compiler.compile(model("y > 1 <->"))), 2);
  });

  test(`integers need no bounds under ${compiler.version}`, async () => {
    const model = `var int: x; var 1..2: y; var bool: b;
      constraint x = y + 1 \\/ x = 50 * y; constraint b <-> x in -infinity..2 union 60..infinity;`;
    assert.equal(count(await compiler.compile(model)), 4);
  });

  test(`wide domains are not listed under ${compiler.version}`, async () => {
    const model = `include "globals.mzn"; array [1..4] of var 0..1000000: x; var bool: b;
      constraint alldifferent_except_0(x) /\\ alldifferent_except(x, {0, 7}) /\\ sum(x) = 2;
      constraint b <-> regular(x, 1, 2, [| 1, 1 |], 1, {1}) \\/ table(x, [| 0, 0, 0, 2 |]);`;
    const flatzinc = await compiler.compile(model);
    assert.ok(flatzinc.length < 20_000);
    assert.equal(count(flatzinc), 4);
  });
}
