import assert from "node:assert/strict";
import { test } from "node:test";
import { MathUtils } from "three";
import { shortestFloat } from "../src/format";
import { cutOffTexts, open, scrubTo, shown } from "./browser";
import { example, floor, hops, pmsim, rowsOf, write } from "./program";

test("a long value leaves the others in sight", async (t) => {
  pmsim("sweep", example("jump.json"), "--vary", "fps_max=20,100", "--vary", "player.yaw=0,1e-7", "-o", "sweep.csv");
  const page = await open(t, "sweep.csv");
  assert.equal((await shown(page)).health, "100");
  assert.deepEqual(await cutOffTexts(page), []);

  const named = write("named.json", { ...hops, brushes: [{ ...floor, name: "a_very_long_name_".repeat(12) }] });
  const run = await open(t, named, "--vary", "fps_max=20,100");
  await scrubTo(run, 0.2);
  assert.deepEqual(await cutOffTexts(run), []);
});

test("each method of observe can be read", async (t) => {
  pmsim("observe", example("bunnyhop.json"), "--method", "quake2,first+sync", "-o", "seen.csv");
  const page = await open(t, example("bunnyhop.json"), "seen.csv");
  await scrubTo(page, 2.2);
  assert.notEqual((await shown(page, 3)).error, "");
  assert.deepEqual(await cutOffTexts(page), []);
});

test("a hidden run loses its column", async (t) => {
  const page = await open(t, write("hops.json", hops), "--vary", "fps_max=20,50,100");
  const heads = page.locator(".values thead th:visible");
  await page.locator(".chip", { hasText: "fps_max=50" }).click();
  assert.deepEqual(await heads.allTextContents(), ["fps_max=20", "fps_max=100"]);
  assert.equal(await page.locator(".values tbody tr").first().locator("td:visible").count(), 2);
});

test("a value has the trace's digits, even halfway between two decimals", async (t) => {
  const halfway = write("halfway.json", { ...hops, player: { feet: [3226.28125, 0, 0] } });
  assert.equal((await shown(await open(t, halfway))).x, "3226.2812");

  MathUtils.seededRandom(1);
  const places = Array.from({ length: 2000 }, (_, i) => {
    const size = 2 ** (14 - (i % 40));
    const grain = i % 2 ? 2 ** 24 : 2 ** 18;
    return (Math.round((MathUtils.seededRandom() - 0.5) * grain) / grain) * size;
  });
  const still = { cvars: { sv_gravity: 0 }, player: { origin: [0, 0, 0] } };
  const usercmds = places.map((x) => ({ origin: [x, 0, 0], frames: 1 }));
  const cells = rowsOf("run", write("places.json", { ...still, usercmds })).map(({ x }) => x);
  assert.deepEqual(
    places.map((x) => shortestFloat(x + 0)),
    cells.slice(1),
  );
});
