import assert from "node:assert/strict";
import { test } from "node:test";
import { IN_ORDER, MARKUP, board, count, open, openPageOf, press, sentence, texts } from "./chromium.js";
import { WHEEL, jobShop } from "./samples.js";

test("the board follows the keys, down to single removals", async () => {
  const page = await openPageOf(`trace queens 4 --propagation value ${IN_ORDER}`);
  assert.equal(await board(page), ".... .... .... ....");
  await press(page, "ArrowRight");
  assert.equal(await board(page), "Qxxx .... .... ....");
  assert.equal(await sentence(page), "Branch on q0 = 0.");

  await press(page, "ArrowRight");
  const [, constraint, column, row] = (await sentence(page)).match(/^(.+) removes (\d) from q(\d)\.$/);
  assert.equal(constraint, column === "0" ? "columns" : "falling diagonals");
  const rows = (await board(page)).split(" ");
  assert.deepEqual([rows[row][column], rows.slice(1).join("").replaceAll(".", "")], ["x", "x"]);

  await press(page, "ArrowDown");
  assert.equal(await board(page), "Qxxx xx.. x.x. x..x");
  await press(page, "x");
  assert.match(await sentence(page), /^Failure: (columns|\w+ diagonals) /);
  await press(page, "s");
  assert.equal(await board(page), "xQxx xxxQ Qxxx xxQx");
  await press(page, "s");
  assert.equal(await board(page), "xxQx Qxxx xxxQ xQxx");
  await press(page, "Shift+S");
  assert.equal(await board(page), "xQxx xxxQ Qxxx xxQx");
  await press(page, "Home", "ArrowRight", "ArrowLeft", "ArrowLeft");
  assert.equal(await board(page), ".... .... .... ....");
});

test("the tree shows every node, folds, and leads to the node clicked", async () => {
  const page = await openPageOf(`trace queens 4 --propagation value ${IN_ORDER}`);
  const shapes = () => Promise.all(["", ".solution", ".failure", ".folded"].map((kind) => count(page, `.tree .node${kind}`)));
  assert.deepEqual(await shapes(), [11, 2, 4, 0]);
  await press(page, "f");
  assert.deepEqual(await shapes(), [1, 1, 0, 1]);
  await press(page, "u");
  await page.locator(".node.solution").last().click();
  assert.equal(await board(page), "xxQx Qxxx xxxQ xQxx");
  await page.locator('.node[data-id="1"]').dblclick();
  assert.deepEqual(await shapes(), [9, 2, 3, 1]);
});

test("the tree zooms, and fits again", async () => {
  const page = await openPageOf(`trace queens 6 --propagation value ${IN_ORDER}`);
  const overflow = () => page.locator(".tree").evaluate((box) => box.scrollWidth - box.clientWidth);
  await press(page, "+", "+");
  assert((await overflow()) > 200);
  await page.getByLabel("Fit the tree").click();
  assert.equal(await overflow(), 0);
});

test("what a restart leaves is unfinished, and only what was searched to its end is red", async () => {
  const page = await openPageOf(`trace queens 14 --restarts luby --limit 1 ${IN_ORDER}`);
  await press(page, "End");
  const [unfinished, failed] = await Promise.all(["unfinished", "failure"].map((kind) => texts(page, `.folded.${kind} title`)));
  assert(unfinished.length > 0 && unfinished.every((title) => title.includes("unfinished")));
  // The solution begins 0, 2, 4, 6, 11.
  assert(failed.length > 0 && !failed.some((title) => /q(0 = 0|1 = 2|2 = 4|3 = 6|4 = 11|4 ≠ [1389])\n/.test(title)), failed.join());

  await press(page, "Shift+R");
  assert.match(await sentence(page), /^Restart:/);
  assert.equal(await count(page, ".leap.restart.current"), 1);
});

test("the labels of a deep and narrow tree are in view whole", async () => {
  const page = await openPageOf("trace queens 100 --limit 1");
  await press(page, "End");
  const margins = await page.locator(".decision").evaluateAll((labels) =>
    labels.flatMap((label) => {
      const [own, canvas] = [label, label.ownerSVGElement].map((element) => element.getBoundingClientRect());
      return [own.left - canvas.left, canvas.right - own.right];
    }),
  );
  assert(margins.length > 10 && margins.every((margin) => margin >= 0));
});

test("the page says what was asked, by which command, and what came of it", async () => {
  const head = async (page) => (await texts(page, "#question, #command, .result")).join(" | ");
  const one = await openPageOf("trace queens 6 --limit 1");
  assert.equal(await head(one), "Find one solution. | csp trace queens 6 --limit 1 | Found a solution.");
  const bounded = await openPageOf("trace coloring - --at-most 3", WHEEL);
  assert.equal(await head(bounded), "Find all solutions with colours at most 3. | csp trace coloring - --at-most 3 | Proved: there is no solution.");
});

test("a solution shows its objective, and the end leads to the best", async () => {
  const page = await openPageOf("trace jobshop -", jobShop(4));
  await press(page, "End");
  const [, best] = (await sentence(page)).match(/^The end\. Proved: the best objective is (\d+)\.$/);
  await page.getByText("Show the best solution").click();
  assert.equal(await sentence(page), `A solution, with objective ${best}.`);
});

test("the address follows the step, and opens the page there", async () => {
  const page = await openPageOf(`trace queens 4 ${IN_ORDER}`);
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
  const before = await board(page);
  await page.waitForURL(/#3$/);
  await page.reload();
  assert.equal(await board(page), before);
});

test("a large search is cut, says so, and can be walked to its end", async () => {
  const page = await openPageOf("trace queens 14");
  assert.match(await page.locator(".notice").innerText(), /cut at 100,000 steps/);
  await press(page, "u", "End");
  assert.equal(await count(page, ".halo"), 1);
});

test("a search that never began still has a page", async () => {
  const page = await open("unstarted.html");
  await press(page, "ArrowRight", "f");
  assert.match(await page.locator(".notice").innerText(), /node limit/);
});

test("a name that looks like markup appears as that text", async () => {
  const page = await open("markup.html");
  await press(page, "ArrowRight");
  assert.deepEqual(await texts(page, ".bars .name"), [MARKUP, "x1"]);
  assert.deepEqual([await page.title(), ...(await texts(page, "h1"))], [MARKUP, MARKUP]);
  assert((await sentence(page)).startsWith(`<!--${MARKUP} removes`));
});

test("values beyond 2^53 are exact", async () => {
  const page = await open("wide.html");
  await press(page, "ArrowDown");
  const most = 2n ** 62n;
  assert.deepEqual(await texts(page, ".bars .values"), [`${-most}..${most - 1n}`, `${1n - most}..${most}`]);
});
