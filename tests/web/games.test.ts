// The games beside Reversi, all drawn from their scenes.
import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { siteTest } from "./harness";
import * as ui from "./ui";

const phone = { viewport: { width: 360, height: 740 } };

const codes = Array.from({ length: 1000 }, (_, code) => String(code).padStart(3, "0")).filter(
  (code) => new Set(code).size === 3,
);

function answer(guess: string, secret: string) {
  const fermis = [...guess].filter((digit, place) => secret[place] === digit).length;
  const picos = [...guess].filter((digit) => secret.includes(digit)).length - fermis;
  return "P".repeat(picos) + "F".repeat(fermis) || "B";
}

async function clues(page: Page) {
  const rows = await page.locator(".scene tbody tr").allInnerTexts();
  return rows.map((row) => {
    const [, guess = "", words = ""] = row.split("\t");
    return { guess, letters: words.replace(/[^A-Z]/g, "") };
  });
}

async function type(page: Page, move: string) {
  await page.locator(".typed-move input:focus").fill(move);
  await page.keyboard.press("Enter");
}

async function assertFits(page: Page) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

siteTest("in Bagels a person types guesses until the number is found", async (site) => {
  const page = await site.visit();
  await ui.press(page, "Play Bagels");
  await ui.ownTurn(page);
  await type(page, "112");
  await page.getByRole("alert").waitFor();
  await ui.play(page, Infinity, async () => {
    const known = await clues(page);
    const fits = (code: string) => known.every((clue) => answer(clue.guess, code) === clue.letters);
    await type(page, codes.find(fits)!);
  });
  await ui.text(page, "Fermi Fermi Fermi: the number was");
});

siteTest(
  "in Bagels the computer finds a person's number from the buttons pressed",
  async (site) => {
    const page = await site.visit("/", phone);
    await ui.startGame(page, "bagels", "Responder", "Hard");
    await ui.play(page, Infinity, async () => {
      await assertFits(page);
      await ui.press(page, answer((await clues(page)).at(-1)!.guess, "705"));
    });
    await ui.text(page, "the number was 705");
  },
);

siteTest("Dots and Boxes is played on its lines, at the size asked for", async (site) => {
  const page = await site.visit("/", phone);
  await ui.startWith(page, "dots-and-boxes", "size", "2x2");
  await ui.play(page);
  assert.equal(await ui.moveCount(page), 12);
  assert.equal(await page.locator(".piece.box").count(), 4);
});

siteTest("Qubic is played across four layers", async (site) => {
  const page = await site.visit("/", phone);
  await ui.press(page, "Play Qubic");
  await page.getByText("Type a move").click();
  await page.getByRole("textbox", { name: "Move" }).focus();
  await type(page, "2B3");
  await page.getByRole("gridcell", { name: "2b3, X" }).waitFor();
  await ui.play(page);
  assert.equal(await page.getByRole("grid", { name: "Layer" }).count(), 4);
  await assertFits(page);
});

siteTest("in Battleship a square asks which way the ship lies", async (site) => {
  const page = await site.visit("/", phone);
  await ui.press(page, "Play Battleship");
  await ui.play(page, 8);
  const own = page.getByRole("grid", { name: "Your fleet" });
  assert.equal(await own.locator(".ship, .hit, .sunk").count(), 17);
  assert.equal(await page.getByRole("grid").first().locator(".ship").count(), 0);
  assert.equal(await page.getByRole("grid").first().locator(".piece").count(), 3);
  await assertFits(page);
});

siteTest("in Cribbage cards are picked through to the show", async (site) => {
  const page = await site.visit("/", phone);
  await ui.press(page, "Play Cribbage");
  await ui.ownTurn(page);
  assert.equal(await page.getByRole("button", { name: / of [a-z]+s$/ }).count(), 6);
  await ui.play(page, 6);
  await ui.text(page, /crib scored \d+/);
  await assertFits(page);
});

siteTest("Blackjack is played alone, by its buttons", async (site) => {
  const page = await site.visit("/", phone);
  await ui.startWith(page, "blackjack", "rounds", "3");
  await ui.play(page, Infinity, () => ui.press(page, "Stand"));
  assert.equal((await ui.tallies(page)).length, 1);
  assert.equal(await page.locator(".scene tbody tr").count(), 3);
  await assertFits(page);
});
