// Runs `arbiter serve` and a browser.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import type { Browser, BrowserContextOptions } from "playwright-core";

import { launchChromium } from "./browsers";

const TIMEOUT_MS = 120_000; // wide, since tests share a busy machine

export const build = process.env.ARBITER_BUILD ?? "build";
const arbiter = join(build, "bin", "arbiter");

export const phone = { viewport: { width: 390, height: 664 } }; // without the browser's own bars
export const desktop = { viewport: { width: 1280, height: 720 } };

let launch = launchChromium;
let browser: Browser | undefined;

/** For all the tests of the file that calls it. */
export const chooseBrowser = (launcher: typeof launch) => void (launch = launcher);

after(() => browser?.close());

/** A server with a database of its own, and its visitors. */
export class Site {
  readonly folder = mkdtempSync(join(tmpdir(), "arbiter-web-"));
  readonly addresses: Record<string, string> = {};
  /** What the pages threw or logged as an error, such as a breach of the security policy. */
  readonly faults: string[] = [];
  /** For the next `serve`. */
  serveFlags: string[] = [];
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

  /** Puts a library in the folder "class", as this student's entry. */
  handIn(name: string, library = "lib/arbiter/plugins/random.so") {
    mkdirSync(join(this.folder, "class"), { recursive: true });
    copyFileSync(join(build, library), join(this.folder, "class", `${name}.so`));
  }

  /** A second time, on the same ports. */
  async serve(...listeners: string[]) {
    for (const name of listeners) this.addresses[name] = "127.0.0.1:0";
    const flags = Object.entries(this.addresses).flatMap(([name, at]) => [`--${name}`, at]);
    const server = (this.server = this.start("serve", ...flags, ...this.serveFlags));
    const unheard = new Set(Object.keys(this.addresses));
    for await (const line of createInterface(server.stdout)) {
      const [name = "", , , at = ""] = line.split(" ");
      this.addresses[name] = at;
      unheard.delete(name);
      if (!unheard.size) return;
    }
    assert.fail("arbiter serve ended");
  }

  /** Has the server fall silent, with its connections open, or go on again. */
  freeze(frozen: boolean) {
    this.server!.kill(frozen ? "SIGSTOP" : "SIGCONT");
  }

  async stopServing() {
    this.server!.kill();
    await once(this.server!, "exit");
  }

  /** A new person, with a browser of their own. */
  async visit(path = "/", options: BrowserContextOptions = {}) {
    const baseURL = `http://${this.addresses.http}`;
    browser ??= await launch();
    const context = await browser.newContext({ baseURL, reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      const ofNetwork = /^(WebSocket connection|Failed to load resource)/.test(message.text());
      if (message.type() === "error" && !ofNetwork) this.faults.push(message.text());
    });
    await page.goto(path);
    return page;
  }

  async close() {
    for (const context of browser?.contexts() ?? []) await context.close();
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
