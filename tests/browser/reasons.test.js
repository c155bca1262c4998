import assert from "node:assert/strict";
import { test } from "node:test";
import { IN_ORDER, count, openPageOf, press, sentence, texts } from "./chromium.js";

// Each square that matches, as "row,column" on a board of this side.
const squares = (page, side, selector) =>
  page.locator(".square").evaluateAll(
    (all, [side, selector]) => all.flatMap((square, at) => (square.matches(selector) ? [`${Math.floor(at / side)},${at % side}`] : [])),
    [side, selector],
  );

const attack = (...pair) => {
  const [rows, columns] = [0, 1].map((axis) => Math.abs(pair[0].split(",")[axis] - pair[1].split(",")[axis]));
  return rows > 0 && [0, rows].includes(columns);
};

test("a removal that is clicked shows its queen, and her own reasons can be followed back", async () => {
  const page = await openPageOf(`trace queens 4 --propagation value ${IN_ORDER}`);
  await press(page, "s");
  await page.locator(".square").nth(13).click();
  assert.match(await sentence(page), /^(columns|rising diagonals) removes 1 from q3/);
  const [queen] = await squares(page, 4, ":has(.cited)");
  assert(attack(queen, "3,1"));

  await page.locator(".why button").first().click();
  assert.match(await sentence(page), new RegExp(`q${queen[0]}\\b`));
  await press(page, "b");
  assert.match(await sentence(page), /removes 1 from q3/);
  await press(page, "w", "w", "w", "w");
  assert.equal(await sentence(page), "Branch on q0 = 1.");
});

test("a failure points at two queens that attack each other, at any level", async () => {
  for (const level of ["check", "value"]) {
    const page = await openPageOf(`trace queens 6 --propagation ${level} ${IN_ORDER}`);
    for (let failure = 0; failure < 6; failure++) {
      await press(page, "x");
      const culprits = await squares(page, 6, ".queen:has(.culprit)");
      assert(culprits.length === 2 && attack(...culprits), `${level}: ${culprits}`);
    }
  }
});

test("a nogood shows the implication graph from its atoms to the failure", async () => {
  const page = await openPageOf(`trace queens 6 --learning on ${IN_ORDER}`);
  await press(page, "x", "x", "ArrowRight");
  assert.match(await sentence(page), /^Learned: never q\d [=≠≤≥] \d( and q\d [=≠≤≥] \d)*\.$/);
  assert.deepEqual((await texts(page, ".vertex.kept text")).sort(), (await texts(page, ".now .atom")).sort());
  assert((await count(page, ".vertex.implied")) > 0 && (await count(page, ".arrow")) >= (await count(page, ".vertex")) - 1);
  await page.locator(".vertex.conflict").click();
  assert.match(await sentence(page), /^Failure:/);
});

test("a backjump names the decisions that it takes back, and the nogood that forces its atom", async () => {
  const page = await openPageOf(`trace queens 8 --propagation check --learning on ${IN_ORDER}`);
  const pattern = /^Jump back to node \d+, over (\d+) decisions?: (.+)\. The nogood “never (q\d) = (\d).*” forces \3 ≠ \4\.$/;
  let skipped = [];
  for (let jump = 0; jump < 30 && skipped.length < 2; jump++) {
    await press(page, "j");
    const [, number, listed] = (await sentence(page)).match(pattern) ?? [];
    skipped = listed?.split(", ") ?? [];
    assert.equal(skipped.length, Number(number ?? 0));
  }
  assert(skipped.length >= 2);
  const struck = await texts(page, ".decision.undone");
  assert(skipped.every((decision) => struck.includes(decision)));
  assert.equal(await count(page, ".leap.jump.current"), 1);
});
