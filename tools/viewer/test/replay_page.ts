// Runs the command, opens its replay in headless Chromium with no network, and reads back what is drawn.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { env } from "node:process";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const [WIDTH, HEIGHT] = [1000, 640];

/** The least and most of red, green and blue. */
export type Tint = [number, number][];

/** In pixels from the middle of the view, with y up. */
export interface Patch {
  pixels: number;
  x: number;
  y: number;
  /** How far it reaches from the middle, across and up or down. */
  across: number;
  up: number;
}

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
/** For tests that read few pixels, since drawing takes most of the time. */
export const SMALL = { viewport: { width: 420, height: 420 } };

export const folder = mkdtempSync(join(tmpdir(), "throng-replay-"));
const faults: string[] = [];
let browser: Browser;

function findChromium(): string {
  const onPath = (env.PATH ?? "").split(delimiter).map((each) => join(each, "chromium"));
  return (
    env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("install chromium, or set CHROMIUM to its path")
  );
}

before(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
});

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Writes replay.html in `folder`, of a scenario or of the file at that path. */
export function run(scenario: object | string, flags: string[] = [], name = "scenario.json"): void {
  if (typeof scenario === "object") writeFileSync(join(folder, name), JSON.stringify(scenario));
  const file = typeof scenario === "object" ? name : resolve(scenario);
  const command = env.THRONG ?? assert.fail("set THRONG to the path of the command");
  execFileSync(command, ["run", file, "--out", "replay.html", ...flags], { cwd: folder, stdio: "pipe" });
}

export class ReplayPage {
  private constructor(readonly page: Page) {}

  static async open(settings: string, device: BrowserContextOptions = {}): Promise<ReplayPage> {
    const page = await browser.newPage({
      viewport: { width: WIDTH, height: HEIGHT },
      ...device,
      offline: true,
    });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (fault) => faults.push(fault.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(`fetched ${request.url()}`));
    await page.goto(`${pathToFileURL(join(folder, "replay.html")).href}#${settings}`);
    return new ReplayPage(page);
  }

  async text(selector: string): Promise<string> {
    await this.drawn();
    return (await this.page.locator(selector).textContent()) ?? "";
  }

  async reading(label: string): Promise<string> {
    return this.text(`dt:has-text("${label}") + dd`);
  }

  /** As someone does in the address bar. */
  async editAddress(settings: string): Promise<void> {
    await this.page.evaluate(
      (hash) =>
        new Promise((done) => {
          addEventListener("hashchange", done, { once: true });
          location.hash = hash;
        }),
      settings,
    );
  }

  /** The settings after the #, once they match. */
  async address(pattern: RegExp): Promise<string> {
    await this.page.waitForFunction((source) => new RegExp(source).test(location.hash), pattern.source);
    return this.page.evaluate(() => location.hash.slice(1));
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Drags a finger along an element, between two shares of its width, and calls `midway` before it lifts. */
  async swipe(selector: string, from: number, to: number, midway?: () => Promise<void>): Promise<void> {
    const STEPS = 4;
    await this.page.locator(selector).scrollIntoViewIfNeeded();
    const { x, y, width, height } =
      (await this.page.locator(selector).boundingBox()) ?? assert.fail("hidden");
    const screen = await this.page.context().newCDPSession(this.page);
    for (let step = 0; step <= STEPS; ++step) {
      const finger = { x: x + width * (from + ((to - from) * step) / STEPS), y: y + height / 2 };
      await screen.send("Input.dispatchTouchEvent", {
        type: step === 0 ? "touchStart" : "touchMove",
        touchPoints: [finger],
      });
    }
    await midway?.();
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Of a canvas, as text that is the same only if every pixel is. */
  async picture(selector: string): Promise<string> {
    await this.drawn();
    return this.page.locator(selector).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }

  async slide(selector: string, value: number): Promise<void> {
    await this.page.locator(selector).fill(String(value));
  }

  async click({ x, y }: Pick<Patch, "x" | "y">): Promise<void> {
    await this.page.mouse.click(WIDTH / 2 + x, HEIGHT / 2 - y);
  }

  /** The pixels of a canvas that have a tint, and their centre. */
  async find(tint: Tint, selector = "#view"): Promise<Patch> {
    await this.drawn();
    return this.page.locator(selector).evaluate((canvas: HTMLCanvasElement, ranges) => {
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const data = copy?.getImageData(0, 0, width, height).data ?? [];
      let [pixels, x, y, across, up] = [0, 0, 0, 0, 0];
      for (let i = 0; i < width * height; ++i) {
        if (!ranges.every(([least, most], k) => data[4 * i + k] >= least && data[4 * i + k] <= most))
          continue;
        ++pixels;
        const [right, over] = [(i % width) - width / 2, height / 2 - Math.floor(i / width)];
        [x, y] = [x + right, y + over];
        [across, up] = [Math.max(across, Math.abs(right)), Math.max(up, Math.abs(over))];
      }
      return { pixels, x: x / pixels, y: y / pixels, across, up };
    }, tint);
  }

  private async drawn(): Promise<void> {
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }
}
