import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { build, siteTest } from "./harness";
import * as ui from "./ui";

siteTest("a replay is stepped through by keys and by link, and downloaded", async (site) => {
  site.run("match", "random", "easy", "--games", "1", "--openings", "none", "--out", "game.txt");
  const page = await site.visit("/games");
  await page.getByRole("list", { name: "Games" }).getByRole("link").first().click();
  await ui.heading(page, /won|Draw/);
  const final = await ui.tallies(page);
  assert.match(await page.locator(".moves li").first().innerText(), /\d m?s$/);

  await page.keyboard.press("Home");
  await ui.text(page, "After move 0 of");
  assert.deepEqual(await ui.tallies(page), ["2", "2"]);
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await page.waitForURL("**#move=1");
  await page.reload();
  await ui.text(page, "After move 1 of");
  assert.deepEqual(await ui.tallies(page), ["4", "1"]);
  await ui.press(page, "Latest position");
  assert.deepEqual(await ui.tallies(page), final);

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: ".txt" }).click();
  const saved = readFileSync(await (await download).path(), "utf8");
  assert.ok(readFileSync(join(site.folder, "game.txt"), "utf8").includes(saved));
});

siteTest("a forfeit shows the position, but not the player's log or command", async (site) => {
  site.run("match", join(build, "tests/faulty_plugins/crashes.so"), "random", "--games", "1");
  const page = await site.visit("/games");
  await page.getByRole("link", { name: "crashes crash – random" }).click();
  await ui.heading(page, "random won");
  const report = await page.getByRole("region", { name: "Fault report" }).innerText();
  assert.match(report, /a +b +c/);
  assert.doesNotMatch(await page.content(), /about to crash|plugin replay|faulty_plugins/);
});

siteTest("a spectator finds a live game and sees each move", async (site) => {
  const spectator = await site.visit("/watch");
  await ui.text(spectator, "Nobody is playing right now");
  const player = await site.visit();
  await ui.press(player, "Play Reversi");
  await spectator.getByRole("link", { name: "against" }).click();
  await ui.heading(spectator, "Black to move");
  await player.reload();
  await ui.ownTurn(player);
  await ui.square(player, "f5").click();
  await spectator.getByRole("gridcell", { name: "last move" }).waitFor();
  assert.equal(await spectator.locator(".playable").count(), 0);
});

siteTest("a tournament's standings and cross table change as it is played", async (site) => {
  const names = ["=1+1", "ada", "grace"];
  mkdirSync(join(site.folder, "entries"));
  for (const name of names)
    copyFileSync(
      join(build, "lib/arbiter/plugins/random.so"),
      join(site.folder, "entries", `${name}.so`),
    );
  const page = await site.visit("/watch");
  const flags = ["--name", "CS 101", "--games", "20000", "--jobs", "1"];
  const running = site.start("tournament", "run", "entries", ...flags);
  await page.getByRole("link", { name: "CS 101" }).click();
  await ui.heading(page, "CS 101 running");
  for (const name of ["Standings", "Cross table"]) {
    const table = page.getByRole("table", { name });
    const before = await table.textContent();
    await table.filter({ hasNotText: before! }).waitFor();
  }
  await page.locator(".live-board").first().waitFor();
  running.kill();
  await ui.heading(page, "CS 101 stopped");
  const listed = await page
    .getByRole("table", { name: "Standings" })
    .getByRole("link")
    .allInnerTexts();
  assert.deepEqual(listed.sort(), names);
});

siteTest("a review marks the worst mistake, and its position can be tried again", async (site) => {
  const page = await site.visit();
  await ui.press(page, "Play Reversi");
  await ui.play(page, 8);
  await ui.resign(page);
  await ui.press(page, "Review the game");
  await ui.heading(page, "Worst mistakes");
  await page.getByRole("img", { name: "expected lead" }).waitFor();
  const mistake = page.getByRole("button", { name: "Better was" }).first();
  const [, number, better] = /(\d+)\..*Better was (\w+)/.exec(await mistake.innerText())!;
  await mistake.click();
  await page.getByRole("gridcell", { name: new RegExp(`^${better},.*suggested`) }).waitFor();
  const position = await ui.tallies(page);
  await ui.press(page, "Try that position again");
  await ui.heading(page, "Your turn");
  assert.equal(await ui.moveCount(page), Number(number) - 1);
  assert.deepEqual(await ui.tallies(page), position);
});

siteTest("a link to nothing says what to do next", async (site) => {
  const page = await site.visit();
  for (const path of ["/games/99", "/tournaments/none", "/play/chess", "/players/%ff", "/x/y/z"]) {
    await page.goto(path);
    await page.getByRole("link", { name: "Play a game" }).waitFor();
  }
});
