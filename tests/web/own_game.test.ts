// A game from an operator's library, of which the page knows only what the referee tells it.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import assert from "node:assert/strict";

import { build, Site, siteTest } from "./harness";
import * as ui from "./ui";

const library = join(build, "tests/faulty_rules/new-game.so");

test("a game from --rules is offered, and played to its end", async () => {
  const site = new Site();
  try {
    copyFileSync(library, join(site.folder, "row.so"));
    site.serveFlags = ["--rules", "."];
    await site.serve("http");
    const page = await site.visit("/");
    await ui.text(page, "New Game");
    await ui.startGame(page, "new-game", "Easy");
    assert.ok(await ui.play(page));
    assert.deepEqual(site.faults, []);
  } finally {
    await site.close();
  }
});

siteTest("a stored game of a library that is not listed is shown", async (site) => {
  site.run("match", "random", "random", "--game", library, "--games", "1");
  const page = await site.visit("/games/1");
  await ui.square(page, "e5").waitFor();
});
