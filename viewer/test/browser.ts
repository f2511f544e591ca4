import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { pmsim, type Row, scratchPath } from "./program";

export function launch(...flags: string[]): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  // WebGL is done in software, so that the tests need no graphics card.
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--enable-unsafe-swiftshader", ...flags] });
}

let shared: Promise<Browser> | undefined;
after(async () => (await shared)?.close());

export const laptop = { width: 1366, height: 768 };
export const phone = { width: 360, height: 740 };

/** Writes a page and returns its path. */
export function view(...words: string[]): string {
  pmsim("view", ...words, "-o", "page.html");
  return scratchPath("page.html");
}

/** A tab that fails the test if it logs an error, or asks for anything but the page itself. */
export async function newTab(test: TestContext, options: BrowserContextOptions = {}, browser?: Browser): Promise<Page> {
  const page = await (browser ?? (await (shared ??= launch()))).newPage({ viewport: laptop, ...options });
  page.setDefaultTimeout(120_000);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => request.url() !== pathToFileURL(scratchPath("page.html")).href && faults.push(request.url()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Opens a page from disk, and waits until all of it is drawn. */
export async function visit(page: Page, file: string): Promise<Page> {
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector(".sweep canvas, .scene canvas[aria-busy=false], .excuse");
  return page;
}

export const open = async (test: TestContext, ...words: string[]) => visit(await newTab(test), view(...words));

/** What the table of values shows for one of the runs. */
export function shown(page: Page, run = 0): Promise<Row> {
  return page.$$eval(
    ".values tbody tr",
    (lines, cell) =>
      Object.fromEntries(
        lines.map(({ children }) => [children[0]?.textContent ?? "", children[cell]?.textContent ?? ""]),
      ),
    run + 1,
  );
}

export const scrubTo = (page: Page, time: number) => page.getByLabel("Time", { exact: true }).fill(String(time));
export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();

/** Clicks at a share of a plot's width and height. */
export async function clickPlot(plot: Locator, across: number, down = 0.5): Promise<void> {
  const area = plot.locator(".u-over");
  const { width, height } = (await area.boundingBox()) ?? assert.fail("the plot has no size");
  await area.click({ position: { x: width * across, y: height * down } });
}

/** What a chart's canvas holds. */
export const drawing = (plot: Locator) =>
  plot.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** The scene's canvas, once it is up to date. */
export async function drawnScene(page: Page): Promise<Locator> {
  const canvas = page.locator(".scene canvas[aria-busy=false]");
  await canvas.waitFor();
  return canvas;
}

/** The texts that are cut off by their own boxes, by a box round them, or by the side of the window. */
export function cutOffTexts(page: Page): Promise<string[]> {
  const holders = "td, th, dd, dt, code, output, button, .chip, .entry, .ramp, .note, .facts, .cut-place, .scale";
  return page.$$eval(holders, (all) =>
    all
      .filter((holder) => {
        const text = new Range();
        text.selectNodeContents(holder);
        const { left, right, width } = text.getBoundingClientRect();
        if (width === 0) return false;
        for (let outer: Element | null = holder; outer; outer = outer.parentElement) {
          const edges = outer.getBoundingClientRect();
          const confines = outer === holder || getComputedStyle(outer).overflowX !== "visible";
          if (confines && (left < edges.left - 1 || right > edges.right + 1)) return true;
        }
        return right > innerWidth;
      })
      .map(({ textContent }) => textContent),
  );
}

/** For each colour, how many pixels of the scene are near it, and how far right they lie on average. */
export async function findInScene(page: Page, colours: string[]): Promise<{ count: number; x: number }[]> {
  const png = (await (await drawnScene(page)).screenshot()).toString("base64");
  return page.evaluate(
    async ({ png, colours }) => {
      const picture = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await picture.decode();
      const { width, height } = picture;
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy?.drawImage(picture, 0, 0);
      const pixels = copy?.getImageData(0, 0, width, height).data ?? [];
      return colours.map((colour) => {
        const parts = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
        let [count, sum] = [0, 0];
        for (let i = 0; i < width * height; i++) {
          if (parts.some((part, channel) => Math.abs((pixels[4 * i + channel] ?? 0) - part) > 12)) continue;
          count++;
          sum += i % width;
        }
        return { count, x: sum / count };
      });
    },
    { png, colours },
  );
}
