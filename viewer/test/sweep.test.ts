import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { clickPlot, drawing, open, press, shown } from "./browser";
import { hops, pmsim, type Row, rowsOf, write } from "./program";

const scenario = write("hops.json", { ...hops, measure: { apex: "max(z) - start(z)" } });

/** Writes sweep.csv, and returns its rows without the columns that the page leaves out. */
function sweep(...lists: string[]): Row[] {
  const words = ["sweep", scenario, ...lists.flatMap((list) => ["--vary", list])];
  pmsim(...words, "-o", "sweep.csv");
  const isShown = ([name]: string[]) => !["hash", "combination", "combinations", "fingerprint"].includes(name ?? "");
  return rowsOf(...words).map((row) => Object.fromEntries(Object.entries(row).filter(isShown)));
}

/** The colour of the heat map at a share of its width and height. */
function colourAt(page: Page, across: number, down: number): Promise<string> {
  return page.locator(".figure canvas").evaluate(
    (canvas: HTMLCanvasElement, at) => {
      const pixel = canvas.getContext("2d")?.getImageData(canvas.width * at.across, canvas.height * at.down, 1, 1);
      return (
        "#" +
        [...(pixel?.data ?? [])]
          .slice(0, 3)
          .map((part) => part.toString(16).padStart(2, "0"))
          .join("")
      );
    },
    { across, down },
  );
}

test("one varied value gives a line, in order of that value", async (t) => {
  const rows = sweep("cvars.sv_gravity=800,200,400,1000");
  const page = await open(t, "sweep.csv");
  const figure = page.locator(".figure");
  assert.equal(await page.getByLabel("Result").inputValue(), "apex");
  assert.deepEqual(await shown(page), rows[1]);
  await clickPlot(figure, 0.7);
  assert.deepEqual(await shown(page), rows[0]);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await shown(page), rows[2]);

  const apex = await drawing(figure);
  await page.getByLabel("Result").selectOption("speed");
  assert.notEqual(await drawing(figure), apex);
  assert.deepEqual(await shown(page), rows[2]);
});

test("two give a heat map, and a third is held at a value", async (t) => {
  const rows = sweep("fps_max=20,50,100", "cvars.sv_gravity=400,800", "engine=goldsrc,cs16");
  const rowAt = (...values: string[]) => rows.find((row) => Object.values(row).slice(0, 3).join() === values.join());
  const page = await open(t, "sweep.csv", "--plot", "frames");
  assert.deepEqual([await colourAt(page, 0.2, 0.3), await colourAt(page, 0.8, 0.3)], ["#3f4fd8", "#f5c211"]);
  await clickPlot(page.locator(".figure"), 0.5, 0.25);
  assert.deepEqual(await shown(page), rowAt("50", "800", "goldsrc"));
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  await page.getByRole("combobox", { name: "engine", exact: true }).selectOption("cs16");
  assert.deepEqual(await shown(page), rowAt("100", "400", "cs16"));

  await page.getByLabel("Across").selectOption("cvars.sv_gravity");
  assert.equal(await page.getByLabel("Up", { exact: true }).inputValue(), "fps_max");
  assert.deepEqual([await colourAt(page, 0.3, 0.8), await colourAt(page, 0.3, 0.2)], ["#3f4fd8", "#f5c211"]);
  await press(page, "Lines");
  assert.deepEqual(await page.locator(".key .entry").allTextContents(), ["20", "50", "100"]);
});

test("a click holds a cell, and the highest and the lowest are marked", async (t) => {
  const rows = sweep("fps_max=20,50,100", "cvars.sv_gravity=400,600,800");
  const page = await open(t, "sweep.csv");
  const plot = page.locator(".u-over");
  const { width, height } = (await plot.boundingBox()) ?? assert.fail("the plot has no size");
  const hover = (across: number, down: number) => plot.hover({ position: { x: across * width, y: down * height } });
  await hover(0.9, 0.1);
  assert.deepEqual(await shown(page), rows[8]);
  await clickPlot(page.locator(".figure"), 0.5, 0.5);
  await hover(0.1, 0.9);
  assert.deepEqual(await shown(page), rows[4]);
  await page.keyboard.press("Escape");
  await hover(0.1, 0.1);
  assert.deepEqual(await shown(page), rows[2]);

  assert.equal(await page.locator(".extreme svg:visible").count(), 2);
  const byApex = rows.toSorted((a, b) => Number(a.apex) - Number(b.apex));
  for (const [name, row] of Object.entries({ Lowest: byApex[0], Highest: byApex[8] })) {
    await page.getByRole("button", { name: `${name} ${row?.apex} at fps_max=${row?.fps_max}` }).click();
    await hover(0.5, 0.5);
    assert.deepEqual(await shown(page), row);
  }
});

test("lines take their colours by rank", async (t) => {
  sweep("fps_max=20,50", "cvars.sv_airaccelerate=1,2,3,4,5,6,7,8,9,10,100,1000");
  const page = await open(t, "sweep.csv");
  await press(page, "Lines");
  const colours = await page.$$eval(".key .swatch", (all) =>
    all.map((swatch) => (getComputedStyle(swatch).backgroundColor.match(/\d+/g) ?? []).map(Number)),
  );
  const steps = colours
    .slice(1)
    .map((colour, i) => Math.hypot(...colour.map((part, at) => part - (colours[i]?.[at] ?? 0))));
  assert.equal(steps.length, 11);
  assert.ok(Math.min(...steps) > 25, steps.join());
});
