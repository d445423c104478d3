// Reversi on other boards.
import assert from "node:assert/strict";

import { phone, siteTest } from "./harness";
import * as ui from "./ui";

siteTest(
  "a game of four by four is played to its end, and only .jsonl is offered",
  async (site) => {
    const page = await site.visit("/");
    await ui.startWith(page, "reversi", "size", "4");
    assert.ok(await ui.play(page));
    assert.deepEqual(await page.locator(".downloads a").allInnerTexts(), [".jsonl"]);
  },
);

siteTest("the largest board fits a phone, and says what the goal is", async (site) => {
  const variant = ["--option", "size=12", "--option", "goal=fewest"];
  site.run("match", "random", "random", "--games", "1", ...variant);
  const page = await site.visit("/games/1", phone);
  await ui.text(page, "Fewest discs wins");
  const corner = await ui.square(page, "l12").boundingBox();
  assert.ok(corner && corner.x + corner.width <= phone.viewport.width);
});
