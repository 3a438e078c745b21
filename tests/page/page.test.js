// Each job of the page, done in Chromium as a person would do it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { button, finalLead, lead, start } from "./browser.js";

const H17_CHART = fileURLToPath(new URL("../../strategies/chart-h17.csv", import.meta.url));
const { folder, visit, stop } = await start();
after(stop);

test("a game opens solved, follows its rules, and survives a reload", () =>
  visit("", async (page) => {
    const usual = await lead(page);
    assert.match(usual, /^The house edge is 0\.4\d%/);
    await page.getByLabel("Dealer hits soft 17").check();
    const changed = await lead(page);
    assert.match(changed, /^The house edge is 0\.6\d%/);
    await page.waitForURL(/dealer_hits_soft_17=true/);
    await page.reload();
    assert.equal(await lead(page), changed);
    await page.getByLabel("Shipped game").selectOption({ label: "gymnasium" });
    assert.match(await finalLead(page), /^The house edge is 4\.31%/);
    assert.match(await page.innerText("#details"), /What each rule is worth.*dealer_hits_soft_17/s);
    assert.match(await page.innerText("#repeat"), /cutcard solve config\.toml.*decks = "infinite"/s);
  }));

test("a bad value is marked in place, and the last good answer stays as stale", () =>
  visit("hand", async (page) => {
    const good = await finalLead(page);
    await page.getByLabel("Your cards").fill("A X");
    await page.waitForSelector("#cards[aria-invalid]");
    assert.equal(await page.innerText("#lead"), good);
    assert.ok(await page.isVisible("#stale"));
    await page.getByLabel("Your cards").fill("8 8");
    assert.match(await finalLead(page), /best play is to split/);
    assert.ok(await page.isHidden("#stale"));
  }));

test("a late answer never replaces a newer one", () =>
  visit("hand", async (page) => {
    await finalLead(page);
    const held = new Promise((hold) => page.route("**/ask/*", hold, { times: 1 }));
    await page.getByLabel("Your cards").fill("8 8");
    const older = /** @type {import("playwright-core").Route} */ (await held);
    await page.getByLabel("Your cards").fill("10 10");
    assert.match(await finalLead(page), /best play is to stand/);
    await older.fulfill({ body: '{"answer":{"lead":"late"}}\n' });
    await page.waitForTimeout(300);
    assert.match(await finalLead(page), /best play is to stand/);
  }));

test("policies sharpen live until they are stopped", () =>
  visit("head-to-head#rounds=1e13&strategies=basic", async (page) => {
    await page.getByLabel("One to add to Strategies").selectOption("mimic-dealer");
    await button(page, "Add").click();
    const early = await lead(page);
    assert.match(early, /^So far:.*basic/);
    await page.locator("#lead", { hasNotText: early }).waitFor();
    await page.waitForSelector("#progress");
    assert.ok(await page.locator("#details svg").first().isVisible());
    await button(page, "Stop").click();
    assert.match(await finalLead(page), /stopped before its end/);
  }));

test("the article's runs are one click, with a slider and a sweep", () =>
  visit("head-to-head#rounds=1000", async (page) => {
    await button(page, "The article's runs").click();
    assert.match(await finalLead(page), /threshold:0\.3/);
    await page.getByLabel("Threshold slider").press("ArrowRight");
    await finalLead(page);
    assert.match(await page.innerText("#details"), /threshold:0\.31/);
    await page.getByLabel("Key", { exact: true }).fill("rules.decks");
    await page.getByLabel("Values", { exact: true }).fill("1,2");
    await finalLead(page);
    assert.match(await page.innerText("#repeat"), /--over rules\.decks=1,2/);
  }));

test("a chart's cell changes by click and by key, and a chart can be uploaded", () =>
  visit("chart#changes=", async (page) => {
    assert.match(await finalLead(page), /no mistakes/);
    await page.click('[data-cell="hard 16 v 10"]');
    assert.match(await finalLead(page), /“stand” on hard 16 against T, costs 0\.\d+%.* 1 mistake /);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("h");
    assert.match(await finalLead(page), /“hit” on hard 17 against T.* 2 mistakes /);
    await page.getByLabel("Upload a chart").setInputFiles(H17_CHART);
    await page.getByText("Read chart-h17.csv").waitFor();
    await finalLead(page);
    assert.equal(await page.getAttribute('[data-cell="hard 11 v A"]', "data-play"), "Dh");
    assert.equal(await page.inputValue("#changes"), "");
  }));

test("a counter's sliders and ramp move the figures, and the card prints alone", () =>
  visit("counter#rounds=1M", async (page) => {
    const first = await finalLead(page);
    await page.getByLabel("Penetration slider").fill("85");
    assert.notEqual(await finalLead(page), first);
    await page.locator("[data-count]").last().fill("2");
    await page.keyboard.type("0");
    assert.match(await finalLead(page), /to \$200/);
    await page.keyboard.press("Backspace");
    assert.doesNotMatch(await finalLead(page), /to \$200/);
    await button(page, "Back to the best ramp").click();
    await page.getByText("The best ramp, in units").waitFor();
    await page.evaluate(() => Object.assign(window, { print() {} }));
    await button(page, "Print the card").click();
    const pdf = await page.pdf();
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g)?.length, 1);
  }));

test("the TOML pane runs each example, and shows an error at its line", () =>
  visit("toml", async (page) => {
    for (const example of await page.locator("[data-example]").all()) {
      await example.click();
      assert.match(await lead(page), /\d/);
    }
    await button(page, "Opening hands").click();
    await page.fill("#toml", 'name = "<b>x</b>"\ndeck = 40\nhand = "<b>five</b>"');
    await page.waitForSelector(".numbers span:nth-child(3).bad");
    assert.match(await page.innerText("#toml-problem"), /<b>five<\/b>.*my\.toml:3/s);
  }));

test("a report is downloaded, saved and opened again, and its rules go to another view", () =>
  visit("hand#rules.decks=2", async (page) => {
    const answer = await finalLead(page);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Report").click()]);
    await button(page, "Save").click();
    await page.getByText("Saved in reports/hand").waitFor();
    const saved = readFileSync(join(folder, "reports/hand/report.html"), "utf8");
    assert.equal(readFileSync(await download.path(), "utf8"), saved);
    await page.click('[data-takes-rules]:text("Chart")');
    await page.getByText("Rules: 2 decks").waitFor();
    await page.click('nav a:text("Saved")');
    await page.waitForURL(/reports/);
    assert.equal(await finalLead(page), answer);
  }));

test("every view fits a phone in dark mode, and names each of its controls", () =>
  visit(
    "",
    async (page) => {
      for (const view of await page.locator("nav a").evaluateAll((links) => links.map(String))) {
        await page.goto(view);
        await page.waitForSelector('body[data-answer="current"], body[data-state="refused"]');
        const found = await page.evaluate(() => ({
          overflow: document.documentElement.scrollWidth - innerWidth,
          paper: getComputedStyle(document.body).backgroundColor,
          unnamed: [
            .../** @type {NodeListOf<HTMLInputElement>} */ (
              document.querySelectorAll("input, select, textarea")
            ),
          ]
            .filter((control) => !control.labels?.length && !control.ariaLabel)
            .map((control) => control.outerHTML),
        }));
        assert.deepEqual(found, { overflow: 0, paper: "rgb(21, 24, 28)", unnamed: [] }, view);
      }
    },
    { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  ));
