// Makes pages with the built programs, and opens them from disk in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const MARKUP = "</script><b>";

const { CHROMIUM, PROGRAMS } = process.env;
const folder = mkdtempSync(join(tmpdir(), "csp-pages-"));
const complaints = [];
let browser;

const run = (program, words, input) => execFileSync(join(PROGRAMS, program), words, { input, timeout: 120_000 });

before(async () => {
  assert(CHROMIUM && PROGRAMS, "run these tests with .ci/browser");
  run("examples/browser_test_pages", [folder]);
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});

afterEach(() => assert.deepEqual(complaints.splice(0), []));

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

// A script error, or a request for anything but the page itself, fails the test.
export async function open(name) {
  const address = pathToFileURL(join(folder, name)).href;
  const page = await browser.newPage({ offline: true, viewport: { width: 1400, height: 850 } });
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => request.url() !== address && complaints.push(request.url()));
  await page.goto(address);
  return page;
}

export function openPageOf(command, input) {
  run("csp", [...command.split(" "), "--html", join(folder, "page.html")], input);
  return open("page.html");
}

export const texts = (scope, selector) => scope.locator(selector).allTextContents();
export const count = (scope, selector) => scope.locator(selector).count();

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
