import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, count, open, openPageOf, press, texts } from "./chromium.js";

const IN_ORDER = "--var-order input --value-order min";

// The rows of a 4×4 board, with `Q` for a queen, `x` for a removed value and `.` for one left.
async function board(scope) {
  const sign = (squares) => squares.map((square) => ({ queen: "Q", removed: "x", free: "." })[square.classList[1]]);
  return (await scope.locator(".square").evaluateAll(sign)).join("").match(/.{4}/g).join(" ");
}

const sentence = (scope) => scope.locator(".now").textContent();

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

test("two strategies stand side by side, and move together or apart", async () => {
  const page = await openPageOf(`trace queens 4 --propagation check,domain ${IN_ORDER}`);
  const [left, right] = await page.locator(".pane").all();
  assert.deepEqual((await texts(page, "h2")).map((heading) => heading.split(",")[0]), ["propagation check", "propagation domain"]);
  await press(page, "s");
  assert.deepEqual([await board(left), await board(right)], Array(2).fill("xQxx xxxQ Qxxx xxQx"));
  await page.getByLabel("keys move both").uncheck();
  await right.locator("h2").click();
  await press(page, "Home");
  assert.deepEqual([await board(left), await board(right)], ["xQxx xxxQ Qxxx xxQx", ".... .... .... ...."]);
});

test("a Sudoku is a grid that fills", async () => {
  const page = await openPageOf("trace sudoku -", "1...\n..2.\n.3..\n...4\n");
  assert.equal(await count(page, ".candidate"), 48);
  await press(page, "End");
  assert.equal((await texts(page, ".cell .value")).join(""), "1243342143122134");
});

test("a learned nogood is written in the model's names", async () => {
  const page = await openPageOf(`trace queens 6 --learning on ${IN_ORDER}`);
  await press(page, "x", "ArrowRight");
  assert.match(await sentence(page), /^Learned: never q\d [=≠≤≥] \d( and q\d [=≠≤≥] \d)*\.$/);
});

test("bars carry the puzzle's own names", async () => {
  const page = await openPageOf("trace alphametic SEND+MORE=MONEY");
  assert.equal((await texts(page, ".name")).join(""), "SENDMORY");
});

test("a large search is cut, says so, and can be walked to its end", async () => {
  const page = await openPageOf("trace queens 14");
  assert.match(await page.locator(".notice").innerText(), /cut.*100,000 steps/);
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
  assert.deepEqual(await texts(page, ".name"), [MARKUP, "x1"]);
  assert.deepEqual([await page.title(), ...(await texts(page, "h1"))], [MARKUP, MARKUP]);
  assert((await sentence(page)).startsWith(`<!--${MARKUP} removes`));
});

test("values beyond 2^53 are exact", async () => {
  const page = await open("wide.html");
  await press(page, "ArrowDown");
  const most = 2n ** 62n;
  assert.deepEqual(await texts(page, ".values"), [`${-most}..${most - 1n}`, `${1n - most}..${most}`]);
});
