import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { siteTest } from "./harness";
import * as ui from "./ui";

const setName = (page: Page, name: string) => page.getByLabel("Your name").fill(name);

async function enterKey(page: Page, key: string) {
  await page.getByLabel("Key", { exact: true }).fill(key);
  await ui.press(page, "Use the key");
}

siteTest("a name is claimed at its first game, and its key carries it elsewhere", async (site) => {
  const ada = await site.visit();
  await setName(ada, "ada");
  await ui.playReversi(ada);
  await ui.resign(ada);
  await ada.goto("/");
  await ada.getByText("Play on another device").click();
  const key = await ada.getByLabel("Enter this key there").inputValue();

  const other = await site.visit();
  await setName(other, "ADA");
  await ui.press(other, "Play Reversi");
  await ui.text(other, "The name 'ADA' looks like 'ada', which is claimed");
  await enterKey(other, "0".repeat(32));
  await ui.text(other, "That is not the key of this name");
  await enterKey(other, ` ${key} `);
  await ui.text(other, "Play on another device");
  await other.reload();
  await ui.playReversi(other);
  await ui.resign(other);

  assert.match(site.run("players", "claim", "ada", "--key", key), /is yours/);
  assert.match(site.run("players", "show", "ada", "--json"), /"losses":2/);
});

siteTest("a guest whose name has been taken gets another, and plays", async (site) => {
  const page = await site.visit();
  const taken = await page.getByLabel("Your name").inputValue();
  site.run("players", "claim", taken);
  await ui.playReversi(page);
  assert.notEqual(await page.locator(".own-name").innerText(), taken);
});

siteTest(
  "an emptied field keeps the name, and a guest's record follows a new one",
  async (site) => {
    const page = await site.visit();
    await ui.playReversi(page);
    await ui.resign(page);
    await page.goto("/");
    const field = page.getByLabel("Your name");
    const guest = await field.inputValue();
    await field.press("End");
    for (let left = guest.length; left > 0; left -= 1) await field.press("Backspace");
    await field.blur();
    assert.equal(await page.locator(".own-name").innerText(), guest);

    await setName(page, "ada");
    await ui.playReversi(page);
    await ui.resign(page);
    await page.goto("/players/ada");
    await ui.text(page, "Level over 2 games");
    await page.getByRole("link", { name: "ada – " }).nth(1).click();
    await ui.text(page, "ada resigned");

    await page.goto("/");
    await setName(page, "bob");
    await ui.playReversi(page);
    await ui.text(page, "Level over 0 games");
  },
);
