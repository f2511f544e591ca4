import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { cutOffTexts, drawnScene, laptop, newTab, phone, scrubTo, view, visit } from "./browser";
import { example, external, pmsim } from "./program";

function written(name: string, ...words: string[]): string {
  pmsim(...words, "-o", name);
  return name;
}

async function measure(page: Page): Promise<void> {
  const canvas = await drawnScene(page);
  const { width, height } = (await canvas.boundingBox()) ?? assert.fail("no scene");
  for (const share of [0.42, 0.55]) await canvas.click({ position: { x: share * width, y: 0.55 * height } });
}

const [bunnyhop, lift] = [example("bunnyhop.json"), example("courses/lift.map")];
const terrain = external("source-maps/test2.bsp");
const midway = (page: Page) => scrubTo(page, 2.2);

const kinds: Record<string, { words: () => string[]; use?: (page: Page) => Promise<void>; skip?: string | false }> = {
  map: { words: () => [example("maps/works.map")], use: measure },
  terrain: { words: () => [terrain.path], use: measure, skip: terrain.skip },
  run: { words: () => [example("surf.json")], use: midway },
  live: { words: () => [example("maps/lift.json")], use: (page) => scrubTo(page, 1.2) },
  comparison: { words: () => [bunnyhop, "--vary", "fps_max=20,100,250"], use: midway },
  dozen: { words: () => [bunnyhop, "--vary", "fps_max=20:240:20"], use: midway },
  places: { words: () => [lift, written("places.csv", "reach", lift, "--budget", "1000000")] },
  sweep: {
    words: () => [
      written("sweep.csv", "sweep", bunnyhop, "--vary", "fps_max=20:200:20", "--vary", "cvars.sv_airaccelerate=1:8:1"),
    ],
  },
};

for (const [kind, { words, use, skip }] of Object.entries(kinds)) {
  test(`a page fits a laptop and a phone with no text cut off, and follows the theme: ${kind}`, { skip }, async (t) => {
    const [page, file] = [await newTab(t), view(...words())];
    for (const [device, size] of Object.entries({ laptop, phone })) {
      await page.setViewportSize(size);
      await visit(page, file);
      await use?.(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
      assert.deepEqual(await cutOffTexts(page), [], device);
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        const ground = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.equal(Number(/\d+/.exec(ground)) < 128, colorScheme === "dark");
        const folder = process.env.SCREENSHOTS;
        if (folder)
          await page.screenshot({ path: join(folder, `${kind}-${device}-${colorScheme}.png`), fullPage: true });
      }
    }
  });
}
