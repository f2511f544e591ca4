import assert from "node:assert/strict";
import { test } from "node:test";
import { drawing, findInScene, open, scrubTo, shown } from "./browser";
import { hops, pmsim, rowsOf, write } from "./program";

const scenario = write("hops.json", hops);

test("values of --vary are overlaid by time", async (t) => {
  const [slow, fast] = [20, 1000].map((rate) => rowsOf("run", scenario, "--set", `fps_max=${rate}`));
  assert.ok(slow && fast);
  const page = await open(t, scenario, "--vary", "fps_max=20,1000");
  const rows = async () => [await shown(page, 0), await shown(page, 1)];
  await scrubTo(page, 0.749);
  assert.deepEqual(await rows(), [slow[14], fast[749]]);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await rows(), [slow[15], fast[750]]);

  await page.getByRole("button", { name: "First difference at 0.05 s: x is" }).click();
  assert.deepEqual(await rows(), [slow[1], fast[50]]);
  assert.equal(await page.locator(".first-difference:visible").count(), 2);

  const chart = page.locator(".chart").first();
  const speeds = await drawing(chart);
  await page.getByLabel("Column").first().selectOption("vz");
  const both = await drawing(chart);
  assert.notEqual(both, speeds);

  const paths = async () => (await findInScene(page, ["#2f7df0", "#f07c12"])).map(({ count }) => count > 200);
  assert.deepEqual(await paths(), [true, true]);
  await page.locator(".chip", { hasText: "fps_max=1000" }).click();
  assert.deepEqual(await paths(), [true, false]);
  assert.notEqual(await drawing(chart), both);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await shown(page), slow[2]);
});

test("the output of observe shows each drawn path beside the true one", async (t) => {
  const observe = ["observe", scenario, "--method", "quake2,first+sync"];
  pmsim(...observe, "-o", "seen.csv");
  const page = await open(t, "seen.csv");
  assert.deepEqual(await page.locator(".chip").allTextContents(), ["truth", "quake2", "first+sync"]);
  assert.equal(await page.getByLabel("Column").first().inputValue(), "error");
  await scrubTo(page, 1);
  await page.keyboard.press("ArrowRight");
  const rows = rowsOf(...observe).filter(({ frame }) => frame === "61");
  assert.equal(rows.length, 2);
  for (const [i, { true_x, true_y, true_z, true_yaw, method, ...drawn }] of rows.entries()) {
    const { x, y, z, yaw } = await shown(page);
    assert.deepEqual([x, y, z, yaw], [true_x, true_y, true_z, true_yaw]);
    assert.deepEqual(await shown(page, i + 1), drawn, method);
  }
});
