// A `cutcard serve` in an empty folder, and a Chromium to open it in.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const CUTCARD = process.env.CUTCARD ?? "cutcard";
/** Only keeps a hang from lasting for ever. */
const PATIENCE = 180_000;

export async function start() {
  const folder = mkdtempSync(join(tmpdir(), "cutcard-page-"));
  const server = spawn(CUTCARD, ["serve", "--port", "0", "--no-open"], { cwd: folder });
  process.on("exit", () => server.kill());
  const [address] = /** @type {[string]} */ (await once(createInterface(server.stdout), "line"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return {
    folder,

    /**
     * Runs `use` on a new tab. Fails if the script throws, breaks the page's policy, or asks another address.
     * @param {string} path
     * @param {(page: Page) => Promise<unknown>} use
     * @param {import("playwright-core").BrowserContextOptions} [options]
     */
    async visit(path, use, options = {}) {
      const page = await browser.newPage(options);
      const faults = /** @type {string[]} */ ([]);
      page.setDefaultTimeout(PATIENCE);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && faults.push(line.text()));
      page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
      try {
        await page.goto(address + path);
        await use(page);
      } finally {
        await page.close();
      }
      assert.deepEqual(faults, []);
    },

    async stop() {
      await browser.close();
      server.kill();
      rmSync(folder, { recursive: true });
    },
  };
}

/**
 * The first sentences of the answer to the form as it stands, even if more is to come.
 * @param {Page} page
 */
export async function lead(page) {
  await page.waitForSelector('body[data-answer="current"], body[data-state="refused"]');
  assert.deepEqual(await page.locator(".problem:not(:empty)").allTextContents(), []);
  return page.innerText("#lead");
}

/**
 * The same, once the work has ended.
 * @param {Page} page
 */
export async function finalLead(page) {
  await page.waitForSelector('body:not([data-state="working"])[data-state]');
  return lead(page);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}
