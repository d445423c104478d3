// What the page says of clocks, records and lists is so.
import assert from "node:assert/strict";
import { join } from "node:path";

import type { Page } from "playwright-core";

import { build, siteTest } from "./harness";
import * as ui from "./ui";

const clocks = (page: Page) => page.getByRole("timer").allInnerTexts();
const figures = (page: Page) => page.locator(".figures dd").allInnerTexts();
const rows = (page: Page) => page.getByRole("list", { name: "Games" }).getByRole("link");

siteTest("a replay shows the clocks of each move, and none left after a flag", async (site) => {
  const sleeper = join(build, "tests/faulty_plugins/hangs.so");
  site.run("match", "random", "easy", "--games", "1", "--openings", "none", "--clock", "5+60");
  site.run("match", sleeper, "random", "--games", "1", "--move-time", "500ms");
  const page = await site.visit("/games/1#move=0");
  await ui.text(page, "After move 0 of");
  assert.deepEqual(await clocks(page), ["0:05.0 left", "0:05.0 left"]);
  await ui.press(page, "Next move");
  await ui.text(page, "After move 1 of");
  assert.match((await clocks(page)).join(), /^1:0\d left,0:05.0 left$/);

  await page.goto("/games/2");
  await ui.heading(page, "random won");
  assert.match((await clocks(page)).join(), /^0:00 left,\d+ ms left$/);
});

siteTest("games that no longer count are marked, on the page and in the list", async (site) => {
  const run = () => site.run("tournament", "run", "class", "--games", "2");
  site.handIn("ada");
  site.handIn("bob");
  run();
  site.handIn("bob", "lib/arbiter/plugins/ladder.so");
  run();
  const page = await site.visit("/games?event=class&name=bob");
  await rows(page).first().waitFor();
  const marked = (await rows(page).allInnerTexts()).map((row) => row.includes("no longer counts"));
  assert.deepEqual(marked, [false, false, true, true]);
  const list = site.run("games", "list");
  assert.equal(list.match(/superseded/g)?.length, 2);
  const scores = [...list.matchAll(/ won (\d+)-(\d+)/g)];
  assert.ok(scores.length && scores.every(([, own, other]) => Number(own) > Number(other)), list);
});

siteTest("a level's message is shown under its own game, and promises no more", async (site) => {
  site.run("players", "set", "ada", "--level", "2");
  const page = await site.visit();
  await page.getByLabel("Your name").fill("ada");
  await ui.playReversi(page);
  for (let games = 1; games <= 5; games += 1) {
    await ui.resign(page);
    await ui.text(page, `Level over ${games} game`);
    if (games === 4) await ui.text(page, "you go down to level 1, even if you win it");
    if (games === 5) break;
    await ui.press(page, "Play again");
    await ui.heading(page, "Your turn");
  }
  await ui.text(page, "Down to level 1");
  await page.goto("/games/1");
  await ui.text(page, "Level over 5 games");
  assert.equal(await page.getByText("Down to level").count(), 0);
});

siteTest("practice from a review is on one's own side, and is in no record", async (site) => {
  const page = await site.visit();
  await ui.playReversi(page);
  await ui.play(page, 2);
  await ui.resign(page);
  await ui.press(page, "Review the game");
  await ui.heading(page, /Worst mistakes|No mistakes/);

  const previous = page.getByRole("button", { name: "Previous move" });
  const place = await previous.boundingBox();
  await previous.dblclick();
  await ui.text(page, "After move 2 of 4");
  await previous.click();
  await ui.text(page, "After move 1 of 4");
  assert.deepEqual(await previous.boundingBox(), place);

  await ui.press(page, "Try that position again");
  await ui.text(page, "This is practice");
  await ui.ownTurn(page, 2);
  assert.match(await page.getByRole("group", { name: "Black" }).innerText(), /^Guest/);
  await ui.resign(page);
  await page.goto("/");
  await ui.text(page, "Level over 1 game");
  assert.deepEqual(await figures(page), ["1/9", "0", "0", "1"]);
});

siteTest("games are listed newest first, and found by a part of a name", async (site) => {
  const page = await site.visit();
  const playAs = async (name: string) => {
    await page.goto("/");
    await page.getByLabel("Your name").fill(name);
    await ui.playReversi(page);
  };
  await playAs("Ada Lovelace");
  for (const name of ["andy", "bob"]) site.handIn(name);
  site.run("tournament", "run", "class", "--name", "week-5", "--games", "2");
  await playAs("ÉMILE Zoë");
  await playAs("Жанна");
  const search = async (player: string, tournament = "") => {
    await page.goto("/games");
    await page.getByLabel("Player").fill(player);
    await page.getByLabel("Tournament").fill(tournament);
    await ui.press(page, "Search");
    await page.waitForURL("**match=parts");
    await page.locator(".list a, .empty").first().waitFor();
    return (await rows(page).locator("strong").allInnerTexts()).map((row) => row.split(" ")[0]);
  };
  const all = await search("");
  assert.deepEqual([all[0], all[1], all[4]], ["Жанна", "ÉMILE", "Ada"]);
  assert.deepEqual(await search("love"), ["Ada"]);
  for (const words of ["émile zoë", "zoe emile"]) assert.deepEqual(await search(words), ["ÉMILE"]);
  assert.deepEqual(await search("жан"), ["Жанна"]);
  assert.equal((await search("AND", "Week-5")).length, 2);
  assert.deepEqual(await search("%"), []);
  await ui.text(page, "No game matches this search");
  assert.match(site.run("games", "list", "--search", "--name", "zoe"), /ÉMILE Zoë/);
});
