import assert from "node:assert/strict";
import { test } from "node:test";
import { IN_ORDER, board, count, openPageOf, press, texts } from "./chromium.js";

const decisions = (pane) => texts(pane, ".decision");

test("two strategies stand side by side, and move together or apart", async () => {
  const page = await openPageOf(`trace queens 4 --propagation check,domain ${IN_ORDER}`);
  const [left, right] = await page.locator(".pane").all();
  assert.deepEqual(await texts(page, "h2"), ["propagation check", "propagation domain"]);
  await press(page, "s");
  assert.deepEqual([await board(left), await board(right)], Array(2).fill("xQxx xxxQ Qxxx xxQx"));
  await page.getByLabel("move both").uncheck();
  await right.locator("h2").click();
  await press(page, "Home");
  assert.deepEqual([await board(left), await board(right)], ["xQxx xxxQ Qxxx xxQx", ".... .... .... ...."]);
});

test("the panes stay on the same decisions, and stop at each place where they part", async () => {
  const page = await openPageOf(`trace queens 6 --propagation value,domain ${IN_ORDER}`);
  const [left, right] = await page.locator(".pane").all();
  const partings = await count(left, ".parting");
  assert(partings > 1);
  const seen = new Set();
  for (let parting = 0; parting < partings; parting++) {
    await page.getByLabel("Next difference").click();
    assert.deepEqual(await decisions(left), await decisions(right));
    assert.equal(await left.locator(".difference").textContent(), "The searches part here: this one branches, and the other fails.");
    seen.add(await page.locator("#position").textContent());
  }
  assert.equal(seen.size, partings);

  await press(page, "ArrowDown");
  assert.deepEqual((await texts(page, ".difference")).map((text) => text.slice(0, 16)), ["Only this search", "This search wait"]);
  await press(page, "ArrowDown", "ArrowDown");
  assert.deepEqual(await decisions(left), await decisions(right));
});
