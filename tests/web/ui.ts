// What a person does on the page, and sees there.
import type { Page } from "playwright-core";

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export const heading = (page: Page, name: string | RegExp) =>
  page.getByRole("heading", { name }).waitFor();

export const text = (page: Page, words: string | RegExp) => page.getByText(words).first().waitFor();

export const square = (page: Page, name: string) =>
  page.locator(`[role=gridcell][aria-label^="${name},"]`);

export const moveCount = (page: Page) => page.locator(".moves li").count();

export const untilMoves = (page: Page, count: number) =>
  page.waitForFunction((count) => document.querySelectorAll(".moves li").length === count, count);

export const news = (page: Page) => page.locator(".standing p").first().innerText();

export const tallies = (page: Page) => page.locator(".tally").allInnerTexts();

/** Starts a game from its form, with these of the choices picked. */
export async function startGame(page: Page, game: string, ...choices: string[]) {
  await page.goto(`/play/${game}`);
  for (const name of choices) await page.getByRole("radio", { name }).check();
  await press(page, "Start the game");
  await page.waitForURL("**/games/*");
}

/** Starts a game from its form, with one of its rules changed. */
export async function startWith(page: Page, game: string, option: string, value: string) {
  await page.goto(`/play/${game}`);
  await page.getByText("Rules", { exact: true }).click();
  await page.locator(`input[name=${option}]`).fill(value);
  await press(page, "Start the game");
}

/** Takes the first seat of a game that the form cannot ask for, such as one with chosen deals. */
export async function createGame(page: Page, request: object) {
  const id = await page.evaluate(async (request) => {
    const socket = new WebSocket(`ws://${location.host}/api/v1/socket`);
    socket.onopen = () => socket.send(`1 CreateGame ${JSON.stringify(request)}`);
    const { data } = await new Promise<MessageEvent<string>>((got) => (socket.onmessage = got));
    type Created = { gameId: string; tickets: { seatToken: string }[] };
    const { gameId, tickets } = JSON.parse(data.replace("1 response", "")) as Created;
    const seat = { token: tickets[0]!.seatToken, index: 0 };
    localStorage.setItem("arbiter.seats", JSON.stringify({ [gameId]: seat }));
    return gameId;
  }, request);
  await page.goto(`/games/${id}`);
}

/** Gives the link of a new game for a friend, with these of the form's choices picked. */
export async function invite(page: Page, game: string, ...choices: string[]) {
  await startGame(page, game, "A friend", ...choices);
  return page.getByLabel("Send this link").inputValue();
}

/** From the front page, until it is the person's turn. */
export async function playReversi(page: Page) {
  await press(page, "Play Reversi");
  await ownTurn(page);
}

export async function resign(page: Page) {
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await heading(page, "You lost");
}

/** Waits for a headline that leaves it to the viewer, once this many moves are listed. */
export async function settled(page: Page, leastMoves = 0) {
  const state = await page.waitForFunction((leastMoves) => {
    const headline = document.querySelector("h1")?.textContent ?? "";
    const moved = document.querySelectorAll(".moves li").length >= leastMoves;
    return (
      moved && /^(Your turn|You won|You lost|Draw|End of the round)$/.test(headline) && headline
    );
  }, leastMoves);
  return (await state.jsonValue()) as string;
}

/** Goes on from each round's end to the viewer's turn. False if the game ends instead. */
export async function ownTurn(page: Page, leastMoves = 0) {
  while ((await settled(page, leastMoves)) === "End of the round") await press(page, "Go on");
  return (await settled(page, leastMoves)) === "Your turn";
}

/** Clicks the first thing on the table that can be played. */
export async function pickFirst(page: Page) {
  await page.locator(".scene .playable").first().click({ force: true });
  const menu = page.locator("dialog button");
  if (await menu.count()) await menu.first().click();
}

/** Makes up to this many moves, and says whether the game is then over. */
export async function play(page: Page, most = Infinity, move = pickFirst) {
  let listed = 0;
  for (let made = 0; await ownTurn(page, listed); made += 1) {
    if (made === most) return false;
    listed = (await moveCount(page)) + 1;
    await move(page);
  }
  return true;
}

/** Moves until a round ends. */
export async function playToPause(page: Page) {
  for (let listed = 0; (await settled(page, listed)) === "Your turn";) {
    listed = (await moveCount(page)) + 1;
    await pickFirst(page);
  }
}
