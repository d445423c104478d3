import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { build, type Site, siteTest } from "./harness";
import * as ui from "./ui";

const RANDOM = join(build, "lib/arbiter/plugins/random.so");

function handIn(site: Site, files: Record<string, string>) {
  mkdirSync(join(site.folder, "class"));
  for (const [name, file] of Object.entries(files))
    copyFileSync(file, join(site.folder, "class", name));
}

function openReport(site: Site, ...flags: string[]) {
  site.run("tournament", "run", "class", "--games", "2", "--html", "report.html", ...flags);
  return site.visit(pathToFileURL(join(site.folder, "report.html")).href, { offline: true });
}

siteTest("the report shows standings and replays a game, with no network", async (site) => {
  handIn(site, { "<!--<script>.so": RANDOM, "bo.so": RANDOM });
  const page = await openReport(site, "--anchor", "easy");
  const standings = page.getByRole("table", { name: "Standings" });
  await standings.getByRole("link", { name: "<!--<script>" }).waitFor();
  await standings.getByRole("columnheader", { name: "vs easy" }).waitFor();
  assert.equal(await page.getByRole("img", { name: "Ratings" }).locator("circle").count(), 3);

  await standings.getByRole("link", { name: "bo" }).click();
  await page.locator(".player", { hasText: ": bo" }).waitFor();
  await ui.text(page, "The start.");
  assert.equal(await page.locator(".piece.disc").count(), 4);
  await ui.press(page, "Next move");
  await page.getByRole("gridcell", { name: "Black's disc, last move" }).waitFor();
  assert.equal(await page.locator(".piece.disc.seat-0").count(), 4);
  await page.getByRole("slider").press("End");
  await ui.text(page, "Result:");
  const tallies = await page.locator(".player b").allInnerTexts();
  assert.equal(String(await page.locator(".piece.seat-1").count()), tallies[1]);

  await page.getByLabel("Find an entry").fill("BO");
  await standings.getByRole("link", { name: "easy" }).waitFor({ state: "detached" });
});

siteTest("the report's discs end as the referee counted them, after passes too", async (site) => {
  handIn(site, { "al.so": RANDOM });
  const flags = ["--games", "12", "--seed", "1", "--option", "first=white", "--openings", "none"];
  site.run("tournament", "run", "class", "--baseline", "easy", "--html", "report.html", ...flags);
  const page = await site.visit(pathToFileURL(join(site.folder, "report.html")).href);
  for (let index = 0; index < 12; index += 1) {
    await page.getByRole("combobox", { name: "Game" }).selectOption({ index });
    await ui.text(page, "The start.");
    await page.getByRole("slider").press("End");
    const status = await page.getByRole("status").filter({ hasText: "Result:" }).innerText();
    const scores = /(\d+) : (\d+)/.exec(status)!.slice(1).map(Number);
    const discs = (await page.locator(".player b").allInnerTexts()).map(Number);
    // The empty squares go to the winner.
    const loser = scores[0]! < scores[1]! ? 0 : 1;
    assert.equal(discs[loser], scores[loser]);
  }
});

siteTest("the report draws cards with the page's renderer", async (site) => {
  handIn(site, { "al.so": RANDOM, "bo.so": RANDOM });
  const page = await openReport(site, "--game", "cribbage");
  await page.getByRole("slider").fill("8");
  await page.locator(".card-table .playing-card b").first().waitFor();
});

siteTest("the report and the page keep the instructor's secrets", async (site) => {
  const crashes = join(build, "tests/faulty_plugins/crashes.so");
  handIn(site, { "al.so": RANDOM, "bo.so": RANDOM, "cy.so": crashes });
  writeFileSync(join(site.folder, "class/di.so"), "not a library");
  const report = await openReport(site, "--seed", "7654321098");
  await report.getByRole("table", { name: "Standings" }).getByRole("link", { name: "cy" }).click();
  await report.getByRole("slider").press("End");
  await report.getByRole("status").filter({ hasText: "cy crashed" }).waitFor();
  const page = await site.visit("/tournaments/class");
  await ui.text(page, "Could not play: di");

  const file = readFileSync(join(site.folder, "report.html"), "utf8");
  const secrets = ["identical", "7654321098", "about to crash", "does not load", site.folder];
  for (const text of [file, await page.content()])
    for (const secret of secrets) assert.ok(!text.includes(secret), secret);
});
