// The automated accessibility check: axe-core's rules for WCAG 2.2 AA, and its best practices.
import assert from "node:assert/strict";

import axe from "axe-core";
import type { Page } from "playwright-core";

async function violations(page: Page) {
  // The page's security policy would refuse a script element.
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const options: axe.RunOptions = { runOnly: tags, resultTypes: ["violations"], preload: false };
    return (await (window as unknown as { axe: typeof axe }).axe.run(options)).violations;
  });
  return found.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}: ${failureSummary}`),
  );
}

/** Checks what the page shows now, and that it needs no scrolling sideways. */
export async function assertAccessible(page: Page) {
  assert.deepEqual(await violations(page), [], page.url());
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${page.url()} is ${overflow} px too wide`);
}
