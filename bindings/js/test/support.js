import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export function assertNear(actual, expected, slack = 1e-3) {
  const [ours, theirs] = [actual, expected].map((each) => (typeof each === "number" ? [each] : [...each]));
  assert.ok(
    ours.length === theirs.length && ours.every((value, i) => Math.abs(value - theirs[i]) <= slack),
    `${ours} is not near ${theirs}`,
  );
}

// The test fails if the page reports any error.
export async function openPage(context, address, viewport = { width: 480, height: 300 }) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const faults = [];
  context.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(180_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(address);
  return page;
}
