import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { newTab, open, phone, press, shown, view, visit } from "./browser";
import { hops, pmsim, rowsOf, write } from "./program";

const scenario = write("hops.json", hops);
const frameOf = async (page: Page) => Number((await shown(page)).frame);

/** As with a mouse, which leaves the focus on the menu. */
async function choose(menu: Locator, option: string): Promise<void> {
  await menu.dispatchEvent("pointerdown");
  await menu.focus();
  await menu.selectOption(option);
}

test("Space plays after a click on any control, and leaves that control as it is", async (t) => {
  const page = await open(t, scenario, "--vary", "fps_max=100,50");
  await page.getByLabel("Playback rate").selectOption("0.1×");
  const follow = page.getByRole("button", { name: "Follow" });
  const chip = page.locator(".chip").last();
  for (const control of [follow, page.getByRole("button", { name: "Next event" }), chip]) {
    await control.click();
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    assert.ok((await frameOf(page)) < 100);
  }
  assert.equal(await follow.getAttribute("aria-pressed"), "true");
  assert.equal(await chip.locator("input").isChecked(), false);
});

test("the arrows step after a choice in a menu, unless Tab led to it", async (t) => {
  const page = await open(t, scenario);
  const rate = page.getByLabel("Playback rate");
  for (const [menu, option] of [
    [rate, "4×"],
    [page.getByLabel("Column").first(), "vz"],
  ] as const) {
    const before = await frameOf(page);
    await choose(menu, option);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await menu.inputValue(), await frameOf(page)], [option, before + 1]);
  }

  await page.getByLabel("Time", { exact: true }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  assert.deepEqual([await rate.inputValue(), await frameOf(page)], ["16×", 2]);
});

test("the arrows move a sweep's cursor after a choice of result", async (t) => {
  pmsim("sweep", scenario, "--vary", "fps_max=20,50", "--vary", "cvars.sv_gravity=400,800", "-o", "sweep.csv");
  const page = await open(t, "sweep.csv");
  await choose(page.getByLabel("Result"), "speed");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowRight");
  const row = await shown(page);
  assert.deepEqual([row.fps_max, row["cvars.sv_gravity"]], ["50", "800"]);
  assert.equal(await page.getByLabel("Result").inputValue(), "speed");
});

test("a finger scrolls past a chart, and moves the cursor only by a tap or sideways", async (t) => {
  const page = await visit(await newTab(t, { viewport: phone, hasTouch: true, isMobile: true }), view(scenario));
  const devtools = await page.context().newCDPSession(page);
  const chart = page.locator(".u-over").first();
  const swipe = async (from: number, across: number, down: number) => {
    await chart.evaluate((area) => area.scrollIntoView({ block: "center" }));
    const { x, y, width, height } = (await chart.boundingBox()) ?? assert.fail("the chart has no size");
    const scrolled = await page.evaluate(() => scrollY);
    for (let step = 0; step <= 8; step++) {
      const touchPoints = [{ x: x + width * (from + (across * step) / 8), y: y + height / 2 + (down * step) / 8 }];
      await devtools.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return scrolled;
  };
  await swipe(0.25, 0, 0);
  assert.ok(Math.abs((await frameOf(page)) - 50) <= 1);
  await swipe(0.25, 0.5, 0);
  const frame = await frameOf(page);
  assert.ok(Math.abs(frame - 150) <= 1);
  const scrolled = await swipe(0.25, 0.02, -120);
  await page.waitForFunction((before) => scrollY > before + 50, scrolled);
  assert.equal(await frameOf(page), frame);
});

test("a chart goes to its highest and its lowest value", async (t) => {
  const trace = rowsOf("run", scenario);
  const page = await open(t, scenario, "--plot", "vz");
  const speeds = trace.map(({ vz }) => Number(vz));
  await press(page, "Go to the highest");
  assert.deepEqual(await shown(page), trace[speeds.indexOf(Math.max(...speeds))]);
  await press(page, "Go to the lowest");
  assert.deepEqual(await shown(page), trace[speeds.indexOf(Math.min(...speeds))]);
});
