import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { assertAccessible } from "./accessibility";
import { build, siteTest } from "./harness";
import * as ui from "./ui";

siteTest(
  "a replay shows each move's report, and the player's score beside the review",
  async (site) => {
    const player = join(build, "tests/faulty_plugins/reports.so");
    site.run("match", player, "random", "--games", "1", "--openings", "none", "--seed", "1");
    const page = await site.visit("/games/1#move=1", { viewport: { width: 390, height: 800 } });
    const report = page.getByRole("region", { name: "Black’s report" });
    await report.getByText("only to its owner and the operator").waitFor();
    const figures =
      /1\. d3\s+score\s+−2\.5\s+depth\s+6\s+nodes\s+5,120\s+table_hits\s+0\.25\s+line\s+d3/;
    assert.match(await report.innerText(), figures);
    assert.equal(await page.getByRole("region", { name: "White’s report" }).count(), 0);
    assert.doesNotMatch(await page.content(), /unfinished/);
    await ui.press(page, "Next move");
    await report.getByText("next: 3.").waitFor();

    await ui.press(page, "Review the game");
    await ui.heading(page, "Worst mistakes");
    assert.match(await page.locator(".legend").innerText(), /by the review\s+by reports/);
    assert.equal(await page.locator(".score-graph polyline").count(), 1);
    const mistake = await page.getByRole("button", { name: "Better was" }).first().innerText();
    assert.match(mistake, /(reports|random)’s \w\d lost \d+ discs/);
    await assertAccessible(page);

    await page.goto("/arenas");
    const token = readFileSync(join(site.folder, "arbiter/arbiter.db.token"), "utf8");
    await page.getByLabel("Your code").fill(token.trim());
    await ui.press(page, "Sign in");
    await page.getByLabel("Your code").waitFor({ state: "detached" });
    await page.goto("/games/1#move=3");
    await report.getByRole("group", { name: "log of this move" }).getByText("turn 2").waitFor();
    assert.equal(await report.locator("pre").innerText(), "turn 2\n\nunfinished");
    await assertAccessible(page);
  },
);
