import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { drawing, findInScene, open, scrubTo, shown } from "./browser";
import { hops, pmsim, rowsOf, verdictOfDiff, write } from "./program";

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

  await page.getByRole("button", { name: "At equal times, first difference at" }).click();
  assert.deepEqual(await rows(), [slow[1], fast[50]]);
  assert.equal(await page.locator(".first-difference:visible").count(), 4);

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

const findings = (page: Page) => page.locator(".difference, .note").allTextContents();

test("the first difference is the one that diff finds", async (t) => {
  const [header = "", ...lines] = pmsim("run", scenario, "-o", "-").trim().split("\n");
  const mine = (rows: string[]) => write("mine.csv", [header, ...rows, ""].join("\n"));
  write("theirs.csv", [header, ...lines, ""].join("\n"));
  const changed = (line: string, column: string, cell: string) =>
    line.split(",").with(header.split(",").indexOf(column), cell).join();

  await t.test("in a value", async (t) => {
    const page = await open(t, "theirs.csv", mine(lines.with(120, changed(lines[120] ?? "", "vz", "7.5"))));
    const [finding = ""] = await findings(page);
    assert.ok(finding.toLowerCase().startsWith(verdictOfDiff("theirs.csv", "mine.csv")), finding);
    await page.locator(".difference").click();
    const [theirs, own] = [await shown(page, 0), await shown(page, 1)];
    assert.equal(finding, `First difference at frame 120, in vz: vz is ${theirs.vz} in theirs.csv and 7.5 in mine.csv`);
    assert.deepEqual([own.frame, own.vz], ["120", "7.5"]);
  });

  await t.test("in rows that are missing", async (t) => {
    const [finding = ""] = await findings(await open(t, "theirs.csv", mine(lines.slice(0, -50))));
    assert.ok(finding.toLowerCase().startsWith(verdictOfDiff("theirs.csv", "mine.csv")), finding);
    assert.match(finding, /frame 151, which mine.csv lacks/);
  });

  await t.test("behind a clock that is a sum of floats", async (t) => {
    let clock = 0;
    const summed = lines.map((line, row) => changed(line, "time", String((clock = row && Math.fround(clock + 0.01)))));
    const page = await open(t, "theirs.csv", mine(summed.with(180, changed(summed[180] ?? "", "x", "1"))));
    const [first = "", second = ""] = await findings(page);
    assert.ok(first.toLowerCase().startsWith(verdictOfDiff("theirs.csv", "mine.csv")), first);
    assert.match(second, /^Apart from time, first difference at frame 180, in x: x is \S+ in theirs.csv and 1 in mine/);
  });

  await t.test("on a clock of its own, where a click still shows the rows that are quoted", async (t) => {
    const later = lines.map((line, row) => changed(line, "time", String(100 + row / 100)));
    const page = await open(t, "theirs.csv", mine(later.with(7, changed(later[7] ?? "", "x", "1"))));
    await page.getByRole("button", { name: "Apart from time" }).click();
    assert.deepEqual([(await shown(page, 0)).frame, (await shown(page, 1)).frame], ["7", "7"]);
  });

  await t.test("or there is none to find, since no column is shared", async (t) => {
    const page = await open(t, "theirs.csv", write("other.csv", "frame,px\n0,1\n1,2\n"));
    assert.match((await findings(page)).join("\n"), /^Not compared: /m);
    assert.doesNotMatch(await page.locator("header").innerText(), /agree|No difference/);
  });
});
