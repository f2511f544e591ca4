import assert from "node:assert/strict";
import { test } from "node:test";
import { findInScene, open, press } from "./browser";
import { pmsim, rowsOf, write } from "./program";

const [earliest, latest] = ["#3f4fd8", "#f5c211"];
const strip = write("strip.json", {
  brushes: [{ mins: [0, -64, -16], maxs: [2048, 64, 0] }],
  player: { feet: [32, 0, 0] },
});

test("places are painted by time, and the slider leaves the earliest", async (t) => {
  const rows = Array.from({ length: 64 }, (_, i) => `${32 * i},0,36,${i / 8},ground,`);
  const page = await open(t, strip, write("places.csv", ["x,y,z,time,kind,name", ...rows].join("\n")));
  await press(page, "Top");
  const [first, last] = await findInScene(page, [earliest, latest]);
  assert.ok(first && last && first.count > 10 && last.count > 10);
  assert.ok(last.x > first.x + 500);
  assert.equal(await page.locator("output").innerText(), "64 by 7.875 s");

  await page.getByLabel("Places shown").fill("9");
  assert.equal(await page.locator("output").innerText(), "9 by 1 s");
  const [stillFirst, hidden] = await findInScene(page, [earliest, latest]);
  assert.equal(stillFirst?.count, first.count);
  assert.equal(hidden?.count, 0);
});

test("what reach writes is drawn, with its leaks", async (t) => {
  const words = ["reach", strip, "--budget", "50000"];
  const rows = rowsOf(...words);
  pmsim(...words, "-o", "places.json");
  const page = await open(t, strip, "places.json");
  const leaks = rows.filter((row) => row.kind === "leak").length;
  assert.ok(leaks > 0);
  assert.match(await page.locator(".facts").innerText(), new RegExp(`^${rows.length} places · ${leaks} that leak`));
  assert.match(await page.locator(".legend").innerText(), /leak/);
});
