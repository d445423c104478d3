// Runs `arbiter serve` and Chromium, and uses the page as a person would.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

const PATIENCE_MS = 120_000; // wide, since tests share a busy machine

export const build = process.env.ARBITER_BUILD ?? "build";
const arbiter = join(build, "bin", "arbiter");

let browser: Browser;

before(async () => {
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const executablePath = process.env.CHROMIUM ?? onPath();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(() => browser.close());

/** A server with a database of its own, and its visitors. */
export class Site {
  readonly folder = mkdtempSync(join(tmpdir(), "arbiter-web-"));
  readonly addresses: Record<string, string> = {};
  /** What the pages threw or logged as an error, such as a breach of the security policy. */
  readonly faults: string[] = [];
  private readonly processes: ChildProcess[] = [];
  private server?: ChildProcess;

  private get options() {
    return { cwd: this.folder, env: { ...process.env, XDG_DATA_HOME: this.folder } };
  }

  start(...words: string[]) {
    const child = spawn(arbiter, words, { ...this.options, stdio: ["ignore", "pipe", "ignore"] });
    this.processes.push(child);
    return child;
  }

  run(...words: string[]) {
    return execFileSync(arbiter, words, { ...this.options, encoding: "utf8", stdio: "pipe" });
  }

  /** A second time, on the same ports. */
  async serve(...listeners: string[]) {
    for (const name of listeners) this.addresses[name] = "127.0.0.1:0";
    const flags = Object.entries(this.addresses).flatMap(([name, at]) => [`--${name}`, at]);
    const server = (this.server = this.start("serve", ...flags));
    const unheard = new Set(Object.keys(this.addresses));
    for await (const line of createInterface(server.stdout)) {
      const [name = "", , , at = ""] = line.split(" ");
      this.addresses[name] = at;
      unheard.delete(name);
      if (!unheard.size) return;
    }
    assert.fail("arbiter serve ended");
  }

  async stopServing() {
    this.server!.kill();
    await once(this.server!, "exit");
  }

  /** A new person, with a browser of their own. */
  async visit(path = "/", options: BrowserContextOptions = {}) {
    const baseURL = `http://${this.addresses.http}`;
    const page = await browser.newPage({ baseURL, reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      const ofNetwork = /^(WebSocket connection|Failed to load resource)/.test(message.text());
      if (message.type() === "error" && !ofNetwork) this.faults.push(message.text());
    });
    await page.goto(path);
    return page;
  }

  async close() {
    for (const context of browser.contexts()) await context.close();
    const running = this.processes.filter((child) => child.kill("SIGKILL"));
    await Promise.all(running.map((child) => once(child, "exit")));
    rmSync(this.folder, { recursive: true });
  }
}

export function siteTest(name: string, body: (site: Site) => Promise<void>, listeners = ["http"]) {
  test(name, async () => {
    const site = new Site();
    try {
      await site.serve(...listeners);
      await body(site);
      assert.deepEqual(site.faults, []);
    } finally {
      await site.close();
    }
  });
}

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

export const tallies = (page: Page) => page.locator(".tally").allInnerTexts();

/** Starts a game from its form, with these of the choices picked. */
export async function startGame(page: Page, game: string, ...choices: string[]) {
  await page.goto(`/play/${game}`);
  for (const name of choices) await page.getByRole("radio", { name }).check();
  await press(page, "Start the game");
  await page.waitForURL("**/games/*");
}

export async function resign(page: Page) {
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await heading(page, "You lost");
}

/** Waits for the viewer's turn, once this many moves are listed. False if the game ends instead. */
export async function ownTurn(page: Page, leastMoves = 0) {
  const state = await page.waitForFunction((leastMoves) => {
    const headline = document.querySelector("h1")?.textContent ?? "";
    const moved = document.querySelectorAll(".moves li").length >= leastMoves;
    return moved && /^(Your turn|You won|You lost|Draw|Game over)$/.test(headline) && headline;
  }, leastMoves);
  return (await state.jsonValue()) === "Your turn";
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
