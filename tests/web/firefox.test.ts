// The main flows, in Firefox.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { assertAccessible } from "./accessibility";
import { launchFirefox } from "./browsers";
import { desktop, phone, siteTest, chooseBrowser } from "./harness";
import * as ui from "./ui";

chooseBrowser(launchFirefox);

siteTest("a game is played, reloaded, resigned and reviewed", async (site) => {
  const page = await site.visit("/", desktop);
  assert.match(await page.evaluate(() => navigator.userAgent), /Firefox/);
  await ui.playReversi(page);
  await ui.play(page, 2);
  await page.reload();
  await ui.play(page, 1);
  assert.equal(await ui.moveCount(page), 6);
  await ui.resign(page);
  await ui.press(page, "Review the game");
  await ui.heading(page, /Worst mistakes|No mistakes/);
  await ui.press(page, "Previous move");
  await ui.text(page, "After move 5 of 6");
  await assertAccessible(page);
});

siteTest("a friend joins on a phone, and accepts a rematch", async (site) => {
  const host = await site.visit("/", desktop);
  const friend = await site.visit(await ui.invite(host, "reversi"), phone);
  await ui.press(friend, "Join the game");
  await ui.ownTurn(host);
  await ui.square(host, "f5").click();
  await ui.ownTurn(friend, 1);
  await ui.resign(friend);
  await ui.press(host, "Offer a rematch");
  await ui.press(friend, "Accept the rematch");
  await ui.heading(friend, "Your turn");
});

siteTest("cards are played and ships are placed on a phone", async (site) => {
  const page = await site.visit("/", phone);
  await ui.startWith(page, "blackjack", "rounds", "3");
  assert.ok(await ui.play(page, Infinity, () => ui.press(page, "Stand")));
  await ui.text(page, "after 3 rounds");
  await ui.startGame(page, "battleship", "Easy");
  await ui.play(page, 6);
  await ui.text(page, "You fired at a1");
  await assertAccessible(page);
});

siteTest("a bracket leads to an entry and a replay, and Back returns", async (site) => {
  for (const name of ["al", "bo", "cy"]) site.handIn(name);
  const flags = ["--games", "2", "--format", "knockout", "--html", "report.html"];
  site.run("tournament", "run", "class", ...flags);
  const page = await site.visit("/tournaments/class", desktop);
  await page.getByRole("list", { name: "Final", exact: true }).getByRole("link").first().click();
  await page.getByRole("list", { name: "Games" }).getByRole("link").first().click();
  await ui.heading(page, /won|Draw/);
  await page.evaluate(() => history.back());
  await ui.text(page, "Standings of class");

  await page.goto(pathToFileURL(join(site.folder, "report.html")).href);
  await ui.heading(page, "Bracket");
  await ui.press(page, "Next move");
  await ui.text(page, "Move 1 of");
});
