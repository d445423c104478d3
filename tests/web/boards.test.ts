// Connect Four and Checkers, between two people, so that the test chooses every move.
import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { assertAccessible } from "./accessibility";
import { type Site, siteTest } from "./harness";
import * as ui from "./ui";

const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** The first seat at a desk, and the second on a phone. */
async function twoPeople(site: Site, game: string): Promise<[Page, Page]> {
  const first = await site.visit();
  await ui.startGame(first, game, "A friend");
  const link = await first.getByLabel("Send this link").inputValue();
  const second = await site.visit(link, phone);
  await ui.press(second, "Join the game");
  return [first, second];
}

async function pick(page: Page, ...names: string[]) {
  for (const name of names) await ui.square(page, name).click();
}

const landings = (page: Page) => page.locator(".cell.target .cell-name").allInnerTexts();

siteTest(
  "in Checkers a piece is picked, and then its landings until one move fits",
  async (site) => {
    const [black, white] = await twoPeople(site, "checkers");
    const opening = ["10 15", "23 18", "12 16", "21 17", "9 14", "17 10"];
    for (const [count, squares] of opening.entries()) {
      const page = count % 2 === 0 ? black : white;
      await ui.ownTurn(page, count);
      await pick(page, ...squares.split(" "));
    }

    await ui.ownTurn(black, 6);
    await pick(black, "1");
    await ui.text(black, "Another piece can capture, so it must.");
    await pick(black, "15", "7");
    await black.getByText("Another piece can capture").waitFor({ state: "detached" });
    assert.deepEqual(await landings(black), ["23", "14"]);
    await assertAccessible(black);
    await pick(black, "23");

    await ui.ownTurn(white, 7);
    await pick(white, "26");
    await white.keyboard.press("Escape");
    assert.deepEqual(await landings(white), []);
    await pick(white, "26", "19");
    assert.deepEqual(await landings(white), ["10", "12"]);
    await assertAccessible(white);
    await pick(white, "12");
    await ui.text(black, "26x19x12");
    assert.deepEqual(await ui.tallies(black), ["9", "10"]);
  },
);

siteTest("in Connect Four any cell of a column drops a disc into it", async (site) => {
  const [red, yellow] = await twoPeople(site, "connect-four");
  const cells = ["column 4 row 6", "column 4 row 1", "5", "column 5 row 3", "6", "6", "3"];
  for (const [count, cell] of cells.entries()) {
    const page = count % 2 === 0 ? red : yellow;
    await ui.ownTurn(page, count);
    await pick(page, cell);
  }
  await ui.heading(red, "You won");
  assert.equal(await red.locator(".cell.changed").count(), 4);
  await ui.heading(yellow, "You lost");
  await assertAccessible(yellow);
});
