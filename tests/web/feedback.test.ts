import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { build, type Site, siteTest } from "./harness";
import * as ui from "./ui";

const RANDOM = join(build, "lib/arbiter/plugins/random.so");
const CRASHES = join(build, "tests/faulty_plugins/crashes.so");
const ANN = "Ann <!--<script>";
const SEED = "7654321098";

const RUBRIC = `extra_games = 10
build = { points = 10 }
faults = { points = 20 }
baseline = [{ player = "./random.so", score = 50, points = 70 }]
late = { points = 2.5 }`;

/** A download from Canvas, in which Bo is late, Cy crashes, and Di's file does not load. */
function handIn(site: Site) {
  const file = (name: string) => join(site.folder, name);
  mkdirSync(file("class"));
  copyFileSync(RANDOM, file("class/ann_1001_1_bot.so"));
  copyFileSync(RANDOM, file("class/bo_LATE_1002_2_bot.so"));
  copyFileSync(CRASHES, file("class/cy_1003_3_bot.so"));
  writeFileSync(file("class/di_1004_4_bot.so"), "not a library");
  writeFileSync(
    file("roster.csv"),
    `id,name\n1001,${ANN}\n1002,Bo Sample\n1003,Cy Specimen\n1004,Di Dummy\n`,
  );
  writeFileSync(file("rubric.toml"), RUBRIC);
  // Bo has a copy of the baseline, and so scores exactly 50% against it with any build.
  copyFileSync(RANDOM, file("random.so"));
}

const GRADED = ["--roster", "roster.csv", "--rubric", "rubric.toml"];

const run = (site: Site, ...flags: string[]) =>
  site.run("tournament", "run", "class", "--games", "2", "--feedback", "feedback", ...flags);

const pageFile = (site: Site, name: string) => join(site.folder, "feedback", `${name}.html`);

const open = (site: Site, name: string, width = 1100) =>
  site.visit(pathToFileURL(pageFile(site, name)).href, {
    offline: true,
    viewport: { width, height: 800 },
  });

siteTest("a student sees the grade, the evidence and their games, on a phone", async (site) => {
  handIn(site);
  run(site, ...GRADED, "--seed", SEED);
  const page = await open(site, "Cy Specimen", 360);
  await page.getByRole("heading", { name: "Cy Specimen" }).waitFor();
  assert.equal(await page.locator(".total").innerText(), "10 of 100");
  const lines = await page.getByRole("table", { name: "Grade" }).locator("td").allInnerTexts();
  assert.deepEqual(lines, ["10 of 10", "0 of 20", "0 of 70", "0"]);
  await ui.text(page, "against random in 12 games, 10 of them extra");
  await ui.text(page, "It forfeited 16 of its 16 games, counting 10 outside the standings.");
  assert.equal(await page.locator("details").count(), 5);
  await page.locator("details[open] pre", { hasText: "about to crash" }).waitFor();
  await page.locator("details[open] pre", { hasText: "plugin replay ./mine.so" }).waitFor();

  await page.getByRole("link", { name: "Show this game" }).first().click();
  await page.getByRole("status").filter({ hasText: "crashed" }).waitFor();
  await page.getByLabel("Opponent").selectOption("random");
  assert.equal(await page.getByLabel(/^Game/).locator("option").count(), 12);
  await ui.text(page, "The start.");
  assert.equal(await page.locator(".piece.disc").count(), 4);
  assert.ok((await page.locator("html").evaluate((html) => html.scrollWidth)) <= 360);

  const late = await open(site, "Bo Sample");
  await late.getByRole("row", { name: /Late penalty.*−2\.5/ }).waitFor();
  await late.getByRole("row", { name: /against random close/ }).waitFor();
  await late.getByRole("img", { name: "Time for each move of a game" }).waitFor();
  await ui.text(await open(site, "Di Dummy"), "does not load");
});

siteTest("a page holds nothing private of a classmate or of the instructor", async (site) => {
  handIn(site);
  const { players } = JSON.parse(run(site, ...GRADED, "--seed", SEED, "--json")) as {
    players: { name: string; pseudonym?: string; version: string }[];
  };
  const page = await open(site, ANN);
  await page.getByRole("heading", { name: ANN }).waitFor();
  const opponents = await page.getByLabel("Opponent").locator("option").allInnerTexts();
  const others = players.filter(({ name }) => name !== ANN);
  assert.deepEqual(
    opponents.slice(1),
    others.map(({ name, pseudonym }) => pseudonym ?? name).sort(),
  );

  const file = readFileSync(pageFile(site, ANN), "utf8");
  const secrets = ["Sample", "Specimen", "Dummy", "about to crash", "SIGSEGV", "does not load"];
  secrets.push("identical", SEED, site.folder, ...players.map(({ version }) => version));
  for (const secret of secrets) assert.ok(!file.includes(secret), secret);
  assert.ok(!readFileSync(pageFile(site, "Cy Specimen"), "utf8").includes(site.folder));
});

siteTest("pages need no rubric, and only those of entries that left are removed", async (site) => {
  mkdirSync(join(site.folder, "class"));
  for (const name of ["al", "bo", "cy"])
    copyFileSync(RANDOM, join(site.folder, `class/${name}.so`));
  const flags = ["--game", "blackjack", "--baseline", "random"];
  run(site, ...flags);
  copyFileSync(pageFile(site, "cy"), pageFile(site, "kept"));
  writeFileSync(pageFile(site, "bo"), "my own notes");
  rmSync(join(site.folder, "class/cy.so"));
  run(site, ...flags);
  assert.deepEqual(readdirSync(join(site.folder, "feedback")).sort(), [
    "al.html",
    "bo (2).html",
    "bo.html",
    "kept.html",
  ]);
  const page = await open(site, "al");
  await ui.text(page, "against random in 2 games");
  await page.getByRole("slider").press("End");
  await ui.text(page, "Result:");
  assert.equal(await page.getByRole("heading", { name: "Grade" }).count(), 0);
});
