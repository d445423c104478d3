// What a person needs is on the screen at once, and every page passes the accessibility check.
import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { assertAccessible } from "./accessibility";
import { desktop, phone, siteTest } from "./harness";
import * as ui from "./ui";

/** The board is whole, and neither it nor its steps are under the sentence that goes with it. */
async function assertTogether(page: Page, board = ".scene .panel") {
  const boxOf = async (part: string) => (await page.locator(part).first().boundingBox())!;
  const standing = await boxOf(".standing");
  for (const part of [".standing", ".steps", board]) {
    const { x, y, width, height } = await boxOf(part);
    const covered = part !== ".standing" && x + width > standing.x;
    const floor = covered ? standing.y : page.viewportSize()!.height;
    assert.ok(y >= 0 && y + height <= floor + 1, `${part} of ${page.url()}: ${y} + ${height}`);
  }
  await assertAccessible(page);
}

const toTop = (page: Page) => page.evaluate(() => scrollTo(0, 0));

for (const [name, screen] of Object.entries({ phone, desktop })) {
  const options = { ...screen, colorScheme: name === "phone" ? "dark" : "light" } as const;

  siteTest(`on a ${name} each game's board, steps and sentence are seen together`, async (site) => {
    const page = await site.visit("/", options);
    for (const [game, moves, board] of [
      ["qubic", 1, ".scene"],
      ["checkers", 0, ".scene"],
      ["connect-four", 1, ".scene"],
      ["battleship", 0, ".scene"],
      ["battleship", 6, ".scene .panel"],
      ["cribbage", 3, ".scene"],
      ["blackjack", 0, ".buttons-panel"],
    ] as const) {
      await ui.startGame(page, game, ...(game === "blackjack" ? [] : ["Easy"]));
      await ui.play(page, moves);
      await assertTogether(page, board);
    }
    await ui.createGame(page, { game: "cribbage", seats: [{}, { player: "easy" }], seed: "1" });
    await ui.playToPause(page);
    await assertTogether(page, ".scene");
    await ui.startWith(page, "dots-and-boxes", "size", "2x9");
    await ui.play(page, 1);
    await assertTogether(page);

    await ui.startGame(page, "bagels", "Responder");
    await ui.play(page, 2);
    await assertTogether(page, ".scene");
    await ui.createGame(page, {
      game: "bagels",
      seats: [{}, { player: "codebreaker:secret=987" }],
      opening: Array<string[]>(18).fill(["012", "B"]).flat(),
    });
    await ui.ownTurn(page);
    await assertTogether(page, ".stage");
    assert.ok(await page.locator(".table-rows").evaluate((rows) => rows.scrollTop > 0));
  });

  siteTest(`on a ${name} a review and a forfeit are seen with their boards`, async (site) => {
    const page = await site.visit("/", options);
    await ui.playReversi(page);
    await ui.play(page, 6);
    await assertTogether(page);
    await ui.resign(page);
    await ui.press(page, "Review the game");
    await page.getByRole("button", { name: "Better was" }).first().click();
    await ui.text(page, /Next came \w\d, which lost \d+ against/);
    if (name === "desktop") await toTop(page);
    await assertTogether(page);

    site.handIn("cy", "tests/faulty_plugins/crashes.so");
    site.run("match", "class/cy.so", "random", "--games", "1");
    await page.goto("/games");
    await page.getByRole("link", { name: "cy crash" }).click();
    await ui.text(page, "cy crashed");
    await assertTogether(page);
  });

  siteTest(`on a ${name} the other pages pass the accessibility check`, async (site) => {
    for (const entry of ["al", "bo"]) site.handIn(entry);
    site.run("tournament", "run", "class", "--games", "2", "--feedback", "pages");
    const page = await site.visit("/", options);
    await page.getByLabel("Your name").fill("ada");
    await ui.playReversi(page);
    await ui.resign(page);
    const link = await ui.invite(page, "bagels");
    await assertAccessible(page);
    const friend = await site.visit(link, options);
    await friend.locator(".terms").waitFor();
    await assertAccessible(friend);
    await ui.press(friend, "Join the game");
    await ui.ownTurn(page);
    for (const [path, last] of Object.entries({
      "/watch": ".live-board",
      "/": ".saved a",
      "/play/reversi": "form",
      "/games": ".list a",
      "/players/ada": ".progress",
      "/tournaments/class": ".cross-table",
      "/tournaments/class?entry=al": ".list a",
      "/nowhere": ".dead-end",
      [`file://${site.folder}/pages/al.html`]: ".stage",
    })) {
      await page.goto(path);
      await page.locator(last).first().waitFor();
      await assertAccessible(page);
    }
  });
}

siteTest(
  "a silent server is noticed in two seconds, and forgotten when it answers",
  async (site) => {
    const page = await site.visit("/", phone);
    await page.clock.install();
    await ui.startGame(page, "reversi");
    await ui.ownTurn(page);
    const notice = page.getByText("The server is not answering");
    site.freeze(true);
    await page.clock.pauseAt(Date.now() + 1000);
    // An answer that was already on its way may come at any time, and starts the count again.
    await page.clock.runFor(200);
    await ui.square(page, "f5").click();
    await page.clock.runFor(1800);
    assert.equal(await notice.count(), 1);
    site.freeze(false);
    await page.clock.resume();
    await notice.waitFor({ state: "detached" });
    await ui.ownTurn(page, 2);
  },
);
