// Somebody who has never played a game can follow it.
import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { desktop, phone, type Site, siteTest } from "./harness";
import * as ui from "./ui";

/** The player is dealt the first cards of a shoe, and the dealer the last. */
const shoe = (player: string[], dealer: string[]) =>
  [...player, ...Array<string>(92).fill("2C"), ...dealer].join();

const faces = (page: Page, panel: string | RegExp) =>
  page.getByRole("group", { name: panel }).locator(".playing-card:not(.face-down)").count();

async function twoPeople(site: Site, game: string, ...choices: string[]) {
  const ada = await site.visit("/", desktop);
  await ada.getByLabel("Your name").fill("ada");
  const bob = await site.visit(await ui.invite(ada, game, ...choices), phone);
  await bob.getByLabel("Your name").fill("bob");
  return { ada, bob };
}

siteTest("Blackjack shows each round until the player goes on, then the total", async (site) => {
  const page = await site.visit("/", phone);
  const lost = shoe(["5H", "6H"], ["KS", "AS"]);
  await ui.createGame(page, {
    game: "blackjack",
    options: { rounds: "3", decks: "infinite" },
    seats: [{ name: "ada" }],
    opening: [lost, lost, shoe(["KH", "QH"], ["8S", "TS"])],
  });
  for (const round of [1, 2]) {
    await ui.text(page, `Round ${round}: 11 against the dealer's blackjack, lost 1.`);
    assert.equal(await faces(page, "Dealer"), 2);
    assert.deepEqual(await ui.tallies(page), [`-${round}`]);
    assert.equal(await page.getByRole("button", { name: "Stand" }).count(), 0);
    await ui.press(page, "Go on");
  }
  await ui.press(page, "Stand");
  await ui.heading(page, "You lost");
  assert.match(await ui.news(page), /won 1\. You finished 1 behind after 3 rounds\.$/);

  await ui.startWith(page, "blackjack", "rounds", "6");
  const shown: string[] = [];
  for (let listed = 0, over = false; !over;) {
    const headline = await ui.settled(page, listed);
    over = !["Your turn", "End of the round"].includes(headline);
    if (headline === "Your turn") listed = (await ui.moveCount(page)) + 1;
    else shown.push(/^Round (\d+):/.exec(await ui.news(page))![1]!);
    if (!over) await ui.press(page, headline === "Your turn" ? "Stand" : "Go on");
  }
  assert.equal(shown.join(""), "123456");
});

siteTest(
  "Blackjack's buttons keep their places, and resigning shows the hole card",
  async (site) => {
    const page = await site.visit("/", phone);
    const opening = [shoe(["2H", "2D"], ["8S", "TS"])];
    await ui.createGame(page, {
      game: "blackjack",
      options: { decks: "infinite" },
      seats: [{}],
      opening,
    });
    const stand = page.getByRole("button", { name: "Stand" });
    const place = await stand.boundingBox();
    await ui.press(page, "Hit");
    await page.getByRole("button", { name: "Double" }).waitFor({ state: "detached" });
    assert.deepEqual(await stand.boundingBox(), place);
    assert.equal(await faces(page, "Dealer"), 1);
    await ui.resign(page);
    assert.equal(await faces(page, "Dealer: 18"), 2);
  },
);

siteTest("a pause says that the clock runs, and does not hide the game's end", async (site) => {
  const page = await site.visit("/", phone);
  await ui.createGame(page, {
    game: "blackjack",
    options: { decks: "infinite" },
    seats: [{ clock: { bankUs: "600000000" } }],
    opening: [shoe(["5H", "6H"], ["KS", "AS"]), shoe(["KH", "QH"], ["8S", "TS"])],
  });
  await ui.heading(page, "End of the round");
  await ui.text(page, "your clock is running");
  await ui.resign(page);
});

siteTest("in Bagels a friend sees the terms, and corrects a wrong answer", async (site) => {
  const { ada, bob } = await twoPeople(site, "bagels", "Guesser", "3 min");
  const terms = await bob.locator(".terms").innerText();
  assert.match(terms, /Second, the responder\. You move second/);
  assert.match(terms, /3 minutes for the game, 2 seconds more after each move/);
  assert.match(terms, /thinks of three different digits[^]*Par\n6 /);
  await ui.press(bob, "Join the game");
  for (const [turn, answer] of ["B", "FFF"].entries()) {
    await ui.ownTurn(ada, 2 * turn);
    await ada.getByLabel("Guess three").fill("012");
    await ui.press(ada, "Play");
    await ui.ownTurn(bob, 2 * turn + 1);
    await ui.press(bob, answer);
  }
  await ui.text(bob, "cannot both be true");
  await bob.getByRole("group", { name: "Correct 1" }).getByRole("button", { name: "FFF" }).click();
  await ui.heading(ada, "You won");
});

siteTest("the responder is not asked for the secret, and has no hint", async (site) => {
  const page = await site.visit("/", phone);
  await ui.startGame(page, "bagels", "Responder");
  await page.getByLabel(/^Keep three different digits in your head\. Answer \d{3}: /).waitFor();
  await page.getByRole("button", { name: "Undo" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Hint" }).count(), 0);
  await ui.startGame(page, "bagels", "Guesser");
  await ui.press(page, "Hint");
  await ui.text(page, /Hint: \d{3}/);
});

siteTest("Cribbage's show is in cards, and resigning shows the other hand", async (site) => {
  const page = await site.visit("/", phone);
  await ui.startGame(page, "cribbage", "Easy");
  await ui.text(page, "to easy's crib");
  await ui.playToPause(page);
  for (const whose of ["Your hand", "easy's hand", "easy's crib"])
    assert.equal(await faces(page, new RegExp(`^${whose} scored \\d+`)), 5);
  assert.match(await ui.news(page), /^You laid /);
  assert.doesNotMatch(await page.locator(".stage").innerText(), /North|South/);
  await ui.ownTurn(page);
  assert.equal(await faces(page, "easy's hand"), 0);
  await ui.resign(page);
  assert.equal((await faces(page, "easy's hand")) + (await faces(page, "Your crib")), 6);
});

siteTest(
  "Battleship previews a ship, explains a bad square, and names the players",
  async (site) => {
    const page = await site.visit("/", desktop);
    await ui.startGame(page, "battleship", "Easy");
    await ui.ownTurn(page);
    const covered = async (kind: string) => {
      await page.locator(kind).first().waitFor();
      return page
        .locator(kind)
        .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel!.split(",")[0]).join(" "));
    };
    await ui.square(page, "b2").hover();
    assert.equal(await covered(".covered:not(.faintly)"), "b2 c2 d2 e2 f2");
    assert.equal(await covered(".covered.faintly"), "b3 b4 b5 b6");
    await ui.square(page, "j10").click();
    await ui.text(page, "Your carrier does not fit across or down from j10.");
    await ui.square(page, "b2").click();
    await page.getByText("does not fit").waitFor({ state: "detached" });
    await ui.press(page, "Cancel");
    await page.locator("dialog").waitFor({ state: "detached" });

    await ui.play(page, 6);
    assert.match(await ui.news(page), /^You fired at a1: \w+\. easy fired at /);
    await ui.square(page, "a1").first().click();
    await ui.text(page, "You have already fired at a1.");
    await ui.square(page, "b1").last().click();
    await ui.text(page, "That is your own fleet");
    const theirs = page.getByRole("grid", { name: "easy's fleet" }).locator(".ship, .hit");
    assert.ok((await theirs.count()) <= 1);
    await ui.resign(page);
    assert.equal(await theirs.count(), 17);
    const spectator = await site.visit(page.url());
    await ui.text(spectator, /^Guest \d+ fired at a1/);
  },
);

siteTest("a finger sees a ship before it is placed", async (site) => {
  const page = await site.visit("/", { ...phone, hasTouch: true, isMobile: true });
  await ui.startGame(page, "battleship");
  await ui.ownTurn(page);
  await ui.square(page, "j1").tap();
  await page.getByRole("button", { name: "down j1-j5" }).waitFor();
  assert.equal(await page.locator(".covered").count(), 5);
  assert.equal(await ui.moveCount(page), 0);
});

siteTest("a rematch reaches the friend on any page, who may accept or decline", async (site) => {
  const { ada, bob } = await twoPeople(site, "reversi", "3 min");
  await ui.press(bob, "Join the game");
  await ui.ownTurn(ada);
  await ui.resign(ada);
  await ui.heading(bob, "You won");
  await bob.getByRole("link", { name: "Watch" }).click();
  await ui.press(ada, "Offer a rematch");
  await ui.text(ada, "You have offered bob a rematch.");
  await bob.getByRole("link", { name: "offers you a rematch" }).click();
  await ui.text(bob, "ada offers a rematch.");
  await ui.press(bob, "Accept the rematch");
  await ui.ownTurn(bob);
  assert.match(await ada.getByRole("group", { name: "White" }).innerText(), /^ada[^]*3:00 left/);

  await ui.resign(bob);
  await ui.press(bob, "Offer a rematch");
  await ui.text(ada, "bob offers a rematch.");
  await ui.press(ada, "Decline");
  await ui.text(bob, "ada declined the rematch.");
  assert.match(site.run("players", "show", "bob", "--json"), /"wins":1,"draws":0,"losses":1/);
});
