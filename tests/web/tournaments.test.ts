// A tournament's rounds, its entries, and the ways between them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import { assertAccessible } from "./accessibility";
import { desktop, phone, type Site, siteTest } from "./harness";
import * as ui from "./ui";

const rows = (page: Page) => page.getByRole("list", { name: "Games" }).getByRole("link");

const pairings = (page: Page, round: string) =>
  page.getByRole("list", { name: round, exact: true }).getByRole("listitem");

/** Its page on a phone, and its report on a desktop. */
async function pageAndReport(site: Site, ...flags: string[]) {
  site.run("tournament", "run", "class", "--games", "2", "--html", "report.html", ...flags);
  const report = pathToFileURL(join(site.folder, "report.html")).href;
  return [await site.visit("/tournaments/class", phone), await site.visit(report, desktop)];
}

siteTest("each Swiss round shows its pairings, their points and its bye", async (site) => {
  const names = ["al", "bo", "cy", "di", "ed"];
  for (const name of names) site.handIn(name);
  site.handIn("ed", "tests/faulty_plugins/crashes.so");
  for (const page of await pageAndReport(site, "--format", "swiss", "--rounds", "3")) {
    await ui.heading(page, "Rounds");
    const byes = new Set<string>();
    for (const round of ["Round 1", "Round 2", "Round 3"]) {
      const texts = await pairings(page, round).allInnerTexts();
      assert.deepEqual(
        texts
          .join(" ")
          .match(/\b[a-z]{2}\b/g)!
          .sort(),
        names,
      );
      assert.match(texts[2]!, /Bye, worth 2 points/);
      byes.add(texts[2]!);
      for (const text of texts.slice(0, 2))
        assert.match(text, text.includes("ed") ? /(?=[^]*ed\s+0)[^]*2/ : /^\w+\s+1\s+\w+\s+1$/);
    }
    assert.equal(byes.size, 3);
    await assertAccessible(page);
  }
});

siteTest("a bracket shows who wins, and how a tie was settled", async (site) => {
  for (const name of ["al", "bo", "cy"]) site.handIn(name);
  for (const page of await pageAndReport(site, "--format", "knockout")) {
    await ui.heading(page, "Bracket");
    const [bye = "", semi = ""] = await pairings(page, "Semi-finals").allInnerTexts();
    const final = await pairings(page, "Final").innerText();
    assert.match(bye, /^\w+\s+Bye$/);
    assert.match(semi, /5[^]*5\s+Still tied after 8 more games, and settled by lot/);
    const winnerOf = (text: string) => /(\w+)\s+(wins|Bye)/.exec(text)![1]!;
    for (const text of [bye, semi]) assert.match(final, new RegExp(`^${winnerOf(text)}$`, "m"));
    const leader = page.getByRole("table", { name: "Standings" }).getByRole("link").first();
    assert.equal(await leader.innerText(), winnerOf(final));
    await assertAccessible(page);
  }
});

siteTest("an entry has a record and filters, and links lead there and back", async (site) => {
  site.handIn("al");
  site.handIn("bo", "lib/arbiter/plugins/ladder.so");
  site.handIn("cy", "tests/faulty_plugins/crashes.so");
  const run = () => site.run("tournament", "run", "class", "--games", "4");
  run();
  site.handIn("cy", "tests/faulty_plugins/aborts.so");
  run();
  const page = await site.visit("/tournaments/class", phone);
  const show = async (filter: string) => {
    await page.getByRole("link", { name: filter, exact: true }).click();
    await page.locator("[aria-current=page]", { hasText: filter }).waitFor();
    await page.locator(".list a, .empty").first().waitFor();
    return rows(page).allInnerTexts();
  };
  const record = async () =>
    (await page.locator(".figures dd").allInnerTexts()).slice(3).map(Number);

  await page.getByRole("table", { name: "Standings" }).getByRole("link", { name: "al" }).click();
  await ui.text(page, /^\d of 3$/);
  const counts = [];
  for (const filter of ["Wins", "Draws", "Losses", "Faults"])
    counts.push((await show(filter)).length);
  assert.deepEqual(counts, await record());
  const all = await show("All");
  assert.equal(all.length, 12);
  for (const row of all) {
    if (row.includes("cy")) assert.match(row, /^(cy crash – al|al – cy crash)\s/);
    else assert.match(row, /(won|Draw) \d+–\d+/);
  }
  await assertAccessible(page);

  await rows(page).filter({ hasText: "cy" }).first().click();
  await page.getByRole("region", { name: "Players" }).getByRole("link", { name: "cy" }).click();
  await ui.text(page, "Timeouts: 0, crashes: 8, illegal moves: 0.");
  assert.equal((await show("Faults")).length, 8);
  await rows(page).first().click();
  await page.locator("a[href='/tournaments/class']").click();
  await page.getByRole("table", { name: "Cross table" }).getByRole("link").first().click();
  await ui.heading(page, "Games against");
  assert.equal((await show("All")).length, 4);
  await page.getByRole("link", { name: "Standings of class" }).click();
  await ui.heading(page, "class finished");
});

siteTest(
  "Back returns to one's place in a list, though games have been played since",
  async (site) => {
    const match = (games: string) => site.run("match", "random", "easy", "--games", games);
    match("50");
    const page = await site.visit("/games", phone);
    await ui.press(page, "Show older games");
    const row = page.locator("a[href='/games/6']");
    await row.scrollIntoViewIfNeeded();
    const place = (await row.boundingBox())!.y;
    await row.click();
    await ui.heading(page, /won|Draw/);
    await ui.press(page, "Previous move");
    match("2");
    await page.goBack();
    await row.waitFor();
    await page.waitForFunction(() => scrollY > 0);
    assert.ok(Math.abs((await row.boundingBox())!.y - place) < 2);
    await page.getByRole("link", { name: "Watch" }).click();
    await page.getByRole("link", { name: "Games", exact: true }).click();
    assert.equal(await rows(page).first().getAttribute("href"), "/games/52");
  },
);

siteTest("the games of a running tournament are on /watch", async (site) => {
  for (const name of ["al", "bo"]) site.handIn(name);
  site.start("tournament", "run", "class", "--games", "20000", "--jobs", "1");
  const page = await site.visit("/watch", phone);
  await page.getByRole("link", { name: "class running" }).waitFor();
  assert.equal(await page.getByText("Nobody is playing").count(), 0);
  await page
    .getByRole("link", { name: /^(al|bo) \d+ against (al|bo)/ })
    .first()
    .waitFor();
});
