// No move is played, and no game is lost, that a person did not mean.
import assert from "node:assert/strict";

import type { Locator, Page, WebSocketRoute } from "playwright-core";

import { phone, type Site, siteTest } from "./harness";
import * as ui from "./ui";

const statuses = (site: Site) =>
  (JSON.parse(site.run("games", "list", "--json")) as { games: { status: string }[] }).games.map(
    ({ status }) => status.replace("STATUS_", ""),
  );

/** The second half of a double click, however long the page took over the first. */
async function clickAgain(page: Page, target: Locator) {
  await target.hover({ force: true });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

for (const [game, ...choices] of [["cribbage"], ["blackjack"], ["bagels", "Responder"]]) {
  siteTest(`the second half of a double click plays nothing in ${game}`, async (site) => {
    const page = await site.visit("/", phone);
    const moves: string[] = [];
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) =>
        moves.push(...(/MakeMove/.exec(String(payload)) ?? [])),
      ),
    );
    await ui.startGame(page, game!, ...choices);
    await ui.ownTurn(page);
    await clickAgain(page, page.locator(".scene .playable").first());
    await ui.play(page, 1);
    assert.equal(moves.length, 1);
  });
}

siteTest("the second half of a double click on Join plays no first move", async (site) => {
  const host = await site.visit();
  const friend = await site.visit(await ui.invite(host, "reversi", "White"), phone);
  await ui.press(friend, "Join the game");
  await ui.ownTurn(friend);
  await clickAgain(friend, ui.square(friend, "d3"));
  await ui.square(friend, "f5").click();
  await ui.ownTurn(host, 1);
  assert.match(await ui.news(host), /played f5/);
});

siteTest("a game with a friend waits for both, and other pages say so", async (site) => {
  const host = await site.visit();
  await host.getByLabel("Your name").fill("ada");
  await ui.press(host, "Invite a friend");
  const link = await host.getByLabel("Send this link").inputValue();
  const friend = await site.visit(link, phone);
  const spectator = await site.visit(link.split("#")[0]);
  await host.getByRole("link", { name: "Play", exact: true }).click();
  await ui.text(spectator, /^Away/);
  await friend.getByLabel("Your name").fill("bob");
  await ui.press(friend, "Join the game");
  await ui.heading(friend, "Waiting for ada");

  const notice = host.getByRole("link", { name: "with bob is waiting for you" });
  for (const path of ["/", "/watch"]) {
    await host.goto(path);
    await notice.waitFor();
  }
  assert.deepEqual(statuses(site), ["WAITING"]);
  await notice.click();
  await ui.heading(host, "Your turn");
  await ui.heading(friend, "Black to move");
});

siteTest("a tab that is out of sight does not start a game with a friend", async (site) => {
  const host = await site.visit();
  await host.clock.install();
  await ui.startGame(host, "reversi", "A friend");
  const link = await host.getByLabel("Send this link").inputValue();
  const hide = (value: boolean) =>
    host.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await hide(true);
  await host.clock.fastForward(15_000);
  await ui.text(host, /^Away/);
  const friend = await site.visit(link);
  await ui.press(friend, "Join the game");
  await host.waitForFunction(() => document.title.startsWith("Waiting for Guest"));
  await hide(false);
  await ui.heading(host, "Your turn");
});

siteTest("two tabs share a place in the queue, which outlasts an outage", async (site) => {
  const page = await site.visit();
  let line: WebSocketRoute[] = [];
  let down = false;
  await page.routeWebSocket("**/socket", (socket) => {
    if (down) void socket.close();
    else line = [socket, socket.connectToServer()];
  });
  await page.reload();
  await ui.press(page, "Find an opponent");
  await ui.heading(page, "Waiting for a player");
  const tab = await page.context().newPage();
  await tab.goto("/");
  await ui.press(tab, "Find an opponent");
  await tab.waitForURL(page.url());
  await tab.close();

  const spectator = await site.visit(page.url());
  down = true;
  for (const end of line) await end.close();
  await ui.text(spectator, "left the queue");
  down = false;
  await page.waitForURL((url) => url.href !== spectator.url());
  await ui.heading(page, "Waiting for a player");
  await spectator.goto("/");
  await ui.press(spectator, "Find an opponent");
  await ui.heading(page, "Your turn");
});

siteTest("a game with no moves, and a saved game, are discarded at no cost", async (site) => {
  const page = await site.visit("/", phone);
  await ui.playReversi(page);
  await ui.press(page, "Call off");
  await ui.playReversi(page);
  await ui.play(page, 1);
  assert.ok(await page.getByRole("button", { name: "Call off" }).isDisabled());
  await ui.press(page, "Save");
  await ui.heading(page, "Saved games");
  await ui.press(page, "Discard");
  await ui.press(page, "Yes, discard");
  await page.getByText("Saved games").waitFor({ state: "detached" });
  assert.deepEqual(statuses(site), ["OVER", "OVER"]);
  await page.reload();
  await ui.text(page, "Level over 0 games");
});
