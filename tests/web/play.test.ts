import assert from "node:assert/strict";
import { connect } from "node:net";
import { createInterface } from "node:readline";

import type { Page } from "playwright-core";

import { siteTest } from "./harness";
import * as ui from "./ui";

const figures = (page: Page) => page.locator(".figures dd").allInnerTexts();

siteTest(
  "one click starts a game of Reversi, which is played to its end and counted",
  async (site) => {
    const page = await site.visit("/", { reducedMotion: "no-preference" });
    await ui.playReversi(page);
    assert.equal(await page.getByRole("gridcell", { name: "playable" }).count(), 4);

    await page.mouse.click(3, 400);
    await ui.square(page, "a1").click();
    await ui.square(page, "f5").click();
    await ui.text(page, "You played f5 and flipped 1.");
    await ui.ownTurn(page, 2);
    assert.equal(await ui.moveCount(page), 2);
    assert.deepEqual(await ui.tallies(page), ["3", "3"]);
    assert.equal(await page.getByRole("gridcell", { name: "last move" }).count(), 1);
    const flipped = page.locator(".changed .disc");
    assert.equal(await flipped.evaluate((disc) => getComputedStyle(disc).animationName), "flip");

    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.ok(await ui.play(page));
    const [own = 0, other = 0] = (await ui.tallies(page)).map(Number);
    await ui.heading(page, own > other ? "You won" : own < other ? "You lost" : "Draw");
    await ui.text(page, "Level over 1 game");
    const record = [own > other, own === other, own < other].map((is) => String(Number(is)));
    assert.deepEqual(await figures(page), ["1/9", ...record]);
  },
);

siteTest(
  "the keyboard alone plays, and a game outlasts a reload, a save and a restart",
  async (site) => {
    const page = await site.visit();
    await page.getByRole("button", { name: "Play Reversi" }).press("Enter");
    await ui.ownTurn(page);
    await page
      .getByRole("link", { name: /^Guest/ })
      .last()
      .press("Tab");
    for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await ui.ownTurn(page, 2);
    assert.equal(await page.locator(".moves b").first().innerText(), "c4");

    await page.reload();
    await ui.play(page, 1);
    assert.equal(await ui.moveCount(page), 4);

    await ui.press(page, "Save");
    await page.getByRole("region", { name: "Saved games" }).getByRole("link").click();
    await ui.ownTurn(page, 4);

    await site.stopServing();
    await ui.text(page, "The server cannot be reached");
    await site.serve();
    await page.getByText("The server cannot be reached").waitFor({ state: "detached" });
    await ui.play(page, 1);
    assert.ok((await ui.moveCount(page)) >= 6);
  },
);

siteTest("a game that was paused just before the server stopped goes on after it", async (site) => {
  const page = await site.visit();
  await ui.playReversi(page);
  let request = "";
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      request = /WatchGame (.*)/.exec(String(payload))?.[1] ?? request;
    }),
  );
  await page.reload();
  await ui.ownTurn(page);
  await page.evaluate((request) => {
    const { gameId, seatToken } = JSON.parse(request) as Record<string, string>;
    const socket = new WebSocket(`ws://${location.host}/api/v1/socket`);
    socket.onopen = () => socket.send(`1 LeaveGame ${JSON.stringify({ gameId, seatToken })}`);
  }, request);
  await ui.heading(page, "Paused");
  await site.stopServing();
  await site.serve();
  await ui.play(page, 1);
  assert.equal(await ui.moveCount(page), 2);
});

siteTest("a hint marks a square, and undo and redo go back and forth", async (site) => {
  const page = await site.visit();
  await ui.playReversi(page);
  await ui.press(page, "Hint");
  await page.getByRole("gridcell", { name: "suggested" }).click();
  await ui.ownTurn(page, 2);
  await ui.press(page, "Undo");
  await ui.untilMoves(page, 0);
  await ui.press(page, "Redo");
  await ui.untilMoves(page, 2);
  await ui.text(page, "will not move your level");
});

siteTest("after looking back, an undo or a hint returns to the game", async (site) => {
  const page = await site.visit();
  await ui.playReversi(page);
  await ui.play(page, 1);
  await ui.press(page, "Previous move");
  await ui.text(page, "After move 1 of 2");
  await ui.press(page, "Undo");
  await ui.untilMoves(page, 0);
  await page.waitForURL((url) => !url.hash);
  await ui.play(page, 2);
  await ui.press(page, "First position");
  await ui.text(page, "After move 0 of 4");
  await ui.press(page, "Hint");
  await page.getByRole("gridcell", { name: "suggested" }).waitFor();
});

siteTest("losing again and again lowers the level, under a name shown as typed", async (site) => {
  const name = "=1+1 <b>x</b>";
  site.run("players", "set", name, "--level", "3");
  const page = await site.visit();
  await page.getByLabel("Your name").fill(name);
  await ui.press(page, "Play Reversi");
  await ui.text(page, /^Level 3$/);
  for (let games = 1; ; games += 1) {
    await ui.play(page, 1);
    await ui.resign(page);
    await ui.text(page, `Level over ${games} game`);
    if ((await figures(page))[0] !== "3/9") break;
    assert.ok(games < 10);
    await ui.press(page, "Play again");
    await ui.heading(page, "Your turn");
  }
  await page.getByRole("img", { name: /Level over time: .*3, then [12]$/ }).waitFor();
  await page.getByRole("main").getByRole("link", { name }).click();
  assert.equal(await page.locator("h1").innerText(), name);
});

siteTest("any installed plugin can be the opponent, on either side", async (site) => {
  const page = await site.visit("/play/reversi");
  for (const name of ["A plugin", "White"]) await page.getByRole("radio", { name }).check();
  await page.getByRole("combobox").selectOption("random");
  await ui.press(page, "Start the game");
  await ui.ownTurn(page, 1);
  assert.match(await page.getByRole("group", { name: "Black" }).innerText(), /^random/);
});

siteTest("a friend joins by a link, and a third visitor can only watch", async (site) => {
  const host = await site.visit();
  await ui.startGame(host, "reversi", "A friend", "3 min");
  const link = await host.getByLabel("Send this link").inputValue();
  await host.reload();
  await ui.heading(host, "Waiting for a player");
  const friend = await site.visit(link);
  await ui.press(friend, "Join the game");
  await ui.ownTurn(host);
  await ui.square(host, "f5").click();
  await ui.ownTurn(friend, 1);
  await ui.text(friend, /^2:5\d left$/);
  assert.equal(await friend.getByRole("button", { name: "Hint" }).count(), 0);

  const third = await site.visit(link);
  await ui.text(third, "The seat is no longer free");
  await ui.press(third, "Watch");
  await ui.heading(third, "White to move");
  assert.equal(await third.locator(".playable").count(), 0);
  await ui.resign(friend);
  await ui.heading(host, "You won");
  await ui.heading(third, /^Guest \d+ won$/);
});

siteTest(
  "a browser plays a telnet client from the same queue",
  async (site) => {
    const [host, port] = site.addresses.telnet!.split(":");
    const telnet = connect(Number(port), host);
    const lines = createInterface(telnet)[Symbol.asyncIterator]();
    const hear = async () => (await lines.next()).value as string;
    assert.equal(await hear(), "WELCOME");
    telnet.write("wait-human\r\n");

    const page = await site.visit("/games");
    while (!(await page.getByText("Waiting for a player").count())) {
      await page.reload();
      await page.locator(".list a, .empty").waitFor();
    }
    await page.goto("/");
    await ui.press(page, "Find an opponent");
    assert.equal(await hear(), "WHITE");
    telnet.write("e3\r\n");
    assert.equal(await hear(), "OK");
    await ui.ownTurn(page, 1);
    await ui.square(page, "f5").click();
    assert.equal(await hear(), "f5");
    telnet.write("abort\r\n");
    await ui.heading(page, "You won");
    telnet.destroy();
  },
  ["http", "telnet"],
);
