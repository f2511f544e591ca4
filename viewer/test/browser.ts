import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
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

/** Writes a page and returns its path. */
export function view(...words: string[]): string {
  pmsim("view", ...words, "-o", "page.html");
  return scratchPath("page.html");
}

/** A tab that fails the test if it logs an error, or asks for anything but the page itself. */
export async function newTab(test: TestContext, browser?: Browser): Promise<Page> {
  const page = await (browser ?? (await (shared ??= launch()))).newPage({ viewport: laptop });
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

/** For each colour, how many pixels of the scene are near it, and how far right they lie on average. */
export async function findInScene(page: Page, colours: string[]): Promise<{ count: number; x: number }[]> {
  const style = ".controls, .legend { visibility: hidden }";
  const png = (await page.locator(".scene canvas").screenshot({ style })).toString("base64");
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
