// Runs `arbiter serve` and Chromium.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";

const TIMEOUT_MS = 120_000; // wide, since tests share a busy machine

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

  async stopServing() {
    this.server!.kill();
    await once(this.server!, "exit");
  }

  /** A new person, with a browser of their own. */
  async visit(path = "/", options: BrowserContextOptions = {}) {
    const baseURL = `http://${this.addresses.http}`;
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
