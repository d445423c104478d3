import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "playwright-core";

import { assertAccessible } from "./accessibility";
import { type Site, siteTest } from "./harness";
import * as ui from "./ui";

const PHONE = { viewport: { width: 390, height: 800 } };
const ANN = "Ann <b>Example</b>";

const ARENA = `game = "reversi"
games = 2
clock = "60+1"
baselines = ["random"]
rubric = "rubric.toml"
deadline = 2099-01-01T00:00:00Z`;

const BOT = `import arbiter
def choose(position, turn):
    print("thinking hard")
    return position.legal_moves()[0]
arbiter.play(choose)
`;

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();

const choose = (page: Page, label: string, name: string, content: string) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });

async function drop(page: Page, name: string, content: string) {
  await ui.text(page, "Drop a file");
  await page.evaluate(
    ([name, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, content] as const,
  );
}

async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), follow(page, name)]);
  return readFileSync(await file.path(), "utf8");
}

async function confirm(page: Page, name: string) {
  await ui.press(page, name);
  await ui.press(page, "Yes, go on");
}

async function signIn(page: Page, code: string) {
  await page.getByLabel("Your code").fill(code);
  await ui.press(page, "Sign in");
}

const codeOf = (staff: Page, name: string) =>
  region(staff, "New codes").getByRole("row", { name }).locator("code").innerText();

/** The page of someone whose code the staff's page shows. */
async function arrive(site: Site, staff: Page, name: string, options = {}) {
  const code = await codeOf(staff, name);
  const page = await site.visit("/arenas", options);
  await signIn(page, code);
  await ui.text(page, `signed in as ${name}`);
  return page;
}

/** The operator's page, with the arena's first codes on it. */
async function openArena(site: Site) {
  writeFileSync(join(site.folder, "rubric.toml"), "build = { points = 10 }");
  const staff = await site.visit("/arenas");
  await signIn(staff, readFileSync(join(site.folder, "arbiter/arbiter.db.token"), "utf8"));
  await choose(staff, "Choose a tournament file", "othello.toml", ARENA);
  const roster = `id,name\nann,${ANN}\nbo,Bo Sample\ncy,=Cy Specimen\n`;
  await choose(staff, "Load a roster", "class.csv", roster);
  await ui.text(staff, "3 students in the file, 3 new.");
  return staff;
}

siteTest("a term runs from the roster to the grades", async (site) => {
  const staff = await openArena(site);
  assert.match(await download(staff, "Download as CSV"), /^"cy","'=Cy Specimen","[\w-]+"\r$/m);
  await assertAccessible(staff);

  const ann = await site.visit("/arenas/othello", PHONE);
  await signIn(ann, "not a code");
  await ann.getByRole("alert").waitFor();
  await assertAccessible(ann);
  await signIn(ann, await codeOf(staff, ANN));
  await ui.text(ann, `signed in as ${ANN}`);
  assert.equal(await ann.evaluate(() => document.cookie), "");

  await drop(ann, "bot.py", "def choose(:\n");
  await ui.text(ann, "Version 1 is refused. No version plays yet.");
  await ui.text(ann, "SyntaxError");
  await choose(ann, "Choose files", "bot.py", BOT);
  await ui.text(ann, "Version 2 is accepted.");
  await ui.text(ann, createHash("sha256").update(BOT).digest("hex"));
  await choose(ann, "Choose files", "bot.py", "import nothing_at_all\n");
  await ui.text(ann, "Version 3 is refused. Version 2 still plays.");
  await region(ann, "Standing")
    .getByText(/^[12] of 2$/)
    .waitFor();
  await assertAccessible(ann);

  await ann.locator(".outcome").first().click();
  await ann.locator(".moves li").first().waitFor();
  await ui.text(ann, "thinking hard");
  await ann.goto("/arenas/othello/leaderboard");
  await ann.getByRole("row", { name: / you .*\d+ to / }).waitFor();
  await ann.getByRole("row", { name: "random baseline" }).waitFor();
  assert.doesNotMatch(await region(ann, "Leaderboard").innerText(), /Example/);
  await assertAccessible(ann);

  const bo = await arrive(site, staff, "Bo Sample");
  await staff.getByRole("radio", { name: "Failing 1" }).check();
  await region(staff, "Students")
    .getByRole("row", { name: /Example.*latest refused/ })
    .waitFor();
  await staff.getByRole("radio", { name: "Not submitted 2" }).check();
  await staff.getByRole("row", { name: /Specimen.*Has not signed in/ }).waitFor();
  await staff.getByLabel("In your own time zone").fill("2020-01-01T12:00");
  await ui.press(staff, "Set the deadline");
  await ui.text(bo, "Uploads are closed. No version was accepted.");
  await follow(ann, "Your bot");
  await ui.text(ann, "The deadline has passed");
  await ui.text(ann, "Uploads are closed. Version 2 is the one that counts.");

  await follow(staff, "Bo Sample");
  await staff.getByLabel("Extension").fill("2098-01-01T12:00");
  await ui.press(staff, "Save");
  await ui.text(bo, "Extended to");
  const folder = join(site.folder, "mine");
  for (const name of [".git", "logs"]) mkdirSync(join(folder, name), { recursive: true });
  for (const name of ["notes.txt", ".git/HEAD", "logs/.gitkeep"])
    writeFileSync(join(folder, name), "");
  writeFileSync(join(folder, "main.py"), `open("logs/debug.txt", "a")\n${BOT}`);
  await bo.getByLabel("Choose a folder").setInputFiles(folder);
  await ui.text(bo, "Version 1 is accepted.");
  await ui.text(bo, "3 files");
  await assertAccessible(staff);

  await follow(staff, "Final");
  await confirm(staff, "Run the final");
  await staff.getByRole("row", { name: /Bo Sample.* 10 of 10/ }).waitFor();
  assert.match(await download(staff, "Gradebook"), /Bo Sample/);
  assert.match(await download(staff, "Feedback pages"), /^PK/);
  await assertAccessible(staff);
  assert.equal(await region(ann, "Final result").count(), 0);
  await ui.press(staff, "Publish the grades");
  await region(ann, "Final result").getByText("10 of 10").waitFor();
  const [feedback] = await Promise.all([
    ann.context().waitForEvent("page"),
    follow(ann, "Read the feedback"),
  ]);
  await ui.heading(feedback, /Example/);
  assert.equal(await feedback.evaluate(() => origin), "null");
});

siteTest("a student practises, and is signed out everywhere", async (site) => {
  const staff = await openArena(site);
  const laptop = await arrive(site, staff, ANN);
  await choose(laptop, "Choose files", "big.py", "#".repeat(9 << 20));
  await ui.text(laptop, "An upload may have 8 MB, and this has 9.0 MB.");
  await choose(laptop, "Choose files", "bot.py", BOT);
  await ui.press(laptop, "Play two unrated games");
  // The leaderboard's games may push the challenge off the list's first page.
  const played = laptop.locator(".game-pair", { hasText: "challenge" }).getByRole("link");
  const older = laptop.getByRole("button", { name: "Show older" });
  while (!(await played.count())) {
    await played.or(older).first().waitFor();
    if (await older.count()) await older.click();
  }
  await laptop.locator("summary", { hasText: "Version 1" }).click();
  assert.match(await download(laptop, "Download version 1"), /ann\/bot\.py/);
  await ui.press(laptop, "Play as Black");
  await ui.play(laptop, 2);
  await ui.resign(laptop);

  await laptop.goto("/arenas/othello/account");
  await ui.press(laptop, "Get a code");
  const phone = await site.visit("/arenas", PHONE);
  await signIn(phone, await laptop.locator(".own-code").innerText());
  await ui.text(phone, "Version 1 is accepted.");
  await assertAccessible(laptop);
  await confirm(laptop, "Sign out everywhere");
  for (const page of [laptop, phone]) await ui.heading(page, "Sign in");
  assert.doesNotMatch(await phone.locator("main").innerText(), /Example|accepted/);
  await assertAccessible(laptop);
});

siteTest("the staff add people, form a team and replace a lost code", async (site) => {
  const staff = await openArena(site);
  for (const [id, name, role] of [
    ["di", "Di Latecomer", "Student"],
    ["ed", "Ed Helper", "Assistant"],
  ] as const) {
    await staff.getByLabel("ID", { exact: true }).fill(id);
    await staff.getByLabel("Name").fill(name);
    await staff.getByLabel("Role").selectOption(role);
    await ui.press(staff, "Add");
    await codeOf(staff, name);
  }
  const assistant = await arrive(site, staff, "Ed Helper", PHONE);
  await ui.press(staff, "Done");
  for (const name of ["Bo Sample", "Di Latecomer"]) {
    await follow(staff, name);
    await staff.getByLabel("Team").fill("Owls");
    await ui.press(staff, "Save");
    await ui.heading(staff, "Owls");
    await follow(staff, "Class");
  }

  await assistant.getByRole("link", { name: "Owls" }).waitFor();
  assert.equal(await region(assistant, "Roster").count(), 0);
  await assertAccessible(assistant);
  await follow(assistant, "Owls");
  await region(assistant, "Di Latecomer").getByRole("button", { name: "New code" }).click();
  const di = await arrive(site, assistant, "Di Latecomer");
  await ui.text(di, "The team is Bo Sample, Di Latecomer.");
});
