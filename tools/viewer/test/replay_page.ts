// Runs the command, opens its replay in headless Chromium with no network, and reads back what is drawn.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { env } from "node:process";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";

export const [WIDTH, HEIGHT] = [1000, 640];

/** The least and most of red, green and blue. */
export type Tint = [number, number][];

/** In pixels from the middle of the view, with y up. */
export interface Patch {
  pixels: number;
  x: number;
  y: number;
}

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

/** Writes replay.html in `folder`. */
export function run(scenario: object, flags: string[] = [], name = "scenario.json"): void {
  writeFileSync(join(folder, name), JSON.stringify(scenario));
  const command = env.THRONG ?? assert.fail("set THRONG to the path of the command");
  execFileSync(command, ["run", name, "--out", "replay.html", ...flags], { cwd: folder, stdio: "pipe" });
}

export class ReplayPage {
  private constructor(readonly page: Page) {}

  static async open(settings: string): Promise<ReplayPage> {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT }, offline: true });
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
      let [pixels, x, y] = [0, 0, 0];
      for (let i = 0; i < width * height; ++i) {
        if (!ranges.every(([least, most], k) => data[4 * i + k] >= least && data[4 * i + k] <= most))
          continue;
        ++pixels;
        x += (i % width) - width / 2;
        y += height / 2 - Math.floor(i / width);
      }
      return { pixels, x: x / pixels, y: y / pixels };
    }, tint);
  }

  private async drawn(): Promise<void> {
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }
}
