import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { findInScene, newTab, open, press, scrubTo, shown, view, visit } from "./browser";
import { write } from "./program";

type Corner = [x: number, y: number, z: number];

function brush([x0, y0, z0]: Corner, [x1, y1, z1]: Corner, texture = "blank"): string {
  const planes = [
    [x1, y1, z1, x1, y0, z1, x0, y0, z1],
    [x0, y0, z0, x1, y0, z0, x1, y1, z0],
    [x1, y0, z1, x1, y0, z0, x0, y0, z0],
    [x1, y1, z1, x1, y1, z0, x1, y0, z0],
    [x0, y1, z1, x0, y1, z0, x1, y1, z0],
    [x0, y0, z1, x0, y0, z0, x0, y1, z0],
  ];
  const points = (plane: number[]) => [0, 3, 6].map((at) => `( ${plane.slice(at, at + 3).join(" ")} )`).join(" ");
  return `{\n${planes.map((plane) => `${points(plane)} ${texture} 0 0 0 1 1\n`).join("")}}\n`;
}

function entity(keys: Record<string, string | number>, ...brushes: string[]): string {
  const lines = Object.entries(keys).map(([key, value]) => `"${key}" "${value}"\n`);
  return `{\n${lines.join("")}${brushes.join("")}}\n`;
}

const hinge = brush([-2, 48, -2], [2, 52, 2], "ORIGIN");
/** The map uses whatever has this name after a second. */
const targetname = "it";

/** The player hangs at the origin, and the world's one brush is out of sight. So only `entities` are seen. */
function scenarioWith(entities: string[], seconds = 3): string {
  const world = entity({ classname: "worldspawn" }, brush([2000, 0, 0], [2016, 16, 16]));
  const starter = entity({ classname: "trigger_auto", target: targetname, delay: 0.9, triggerstate: 2 });
  return write("movers.json", {
    map: write("movers.map", [world, starter, ...entities].join("")),
    cvars: { sv_gravity: 0 },
    player: { origin: [0, 0, 0] },
    usercmds: [{ seconds }],
  });
}

const topOfSolid = "#e0e3eb";

/** On which side of the player, who is in the middle of the scene, the solids are from above. */
async function sideOfSolids(page: Page, time?: number): Promise<string> {
  if (time !== undefined) await scrubTo(page, time);
  const [solids] = await findInScene(page, [topOfSolid]);
  if (!solids || solids.count < 500) return "nowhere";
  const offset = solids.x - (await page.locator(".scene canvas").evaluate((canvas) => canvas.clientWidth / 2));
  return Math.abs(offset) < 15 ? "middle" : offset < 0 ? "left" : "right";
}

async function fromAbove(page: Page): Promise<Page> {
  await press(page, "Top");
  await page.getByLabel("Cut").fill("0");
  return page;
}

const door = entity({ classname: "func_door", targetname, wait: -1, lip: -80 }, brush([-80, 30, 0], [-40, 70, 8]));

test("a door slides with the cursor, in both directions and while playing", async (t) => {
  const page = await fromAbove(await open(t, scenarioWith([door])));
  assert.equal(await sideOfSolids(page), "left");
  assert.equal(await sideOfSolids(page, 3), "right");
  assert.equal(await sideOfSolids(page, 1.6), "middle");
  assert.equal(await sideOfSolids(page, 0.9), "left");
  await page.getByLabel("Playback rate").selectOption("64×");
  await press(page, "Play");
  await page.locator("output", { hasText: "3.000" }).waitFor();
  assert.equal(await sideOfSolids(page), "right");
});

test("a solid turns about its hinge as the game turns it", async (t) => {
  const swinging = { classname: "func_door_rotating", targetname, wait: -1, distance: 90 };
  const [arm, post] = [brush([-10, 50, -10], [10, 110, 10]), brush([-10, 40, 0], [10, 60, 60])];
  const cases = [
    ["yaw", { spawnflags: 16 }, arm, "left"],
    ["pitch", { spawnflags: 128 }, post, "right"],
    ["roll, and then yaw", { spawnflags: 64, angles: "0 -90 0" }, post, "left"],
  ] as const;
  const page = await newTab(t);
  for (const [name, keys, shape, side] of cases) {
    await fromAbove(await visit(page, view(scenarioWith([entity({ ...swinging, ...keys }, shape, hinge)]))));
    assert.deepEqual([await sideOfSolids(page, 0), await sideOfSolids(page, 3)], ["middle", side], name);
  }
});

test("what is broken or switched off is hidden", async (t) => {
  const scenario = scenarioWith([
    entity({ classname: "func_breakable", targetname }, brush([-80, 30, 0], [-40, 70, 8])),
    entity({ classname: "func_wall_toggle", targetname, spawnflags: 1 }, brush([40, 30, 0], [80, 70, 8])),
    entity({ classname: "trigger_hurt", targetname, spawnflags: 2 }, brush([40, -70, 0], [80, -30, 8])),
  ]);
  const page = await fromAbove(await open(t, scenario));
  assert.deepEqual([await sideOfSolids(page, 0.9), await sideOfSolids(page, 1.1)], ["left", "right"]);
  assert.equal(await page.locator(".legend .entry", { hasText: "trigger" }).count(), 1);
});

test("the movers are those of the first run on show", async (t) => {
  const page = await fromAbove(await open(t, scenarioWith([door]), "--vary", "usercmds.0.seconds=0.5,3"));
  assert.equal(await page.locator(".note", { hasText: "worlds differ" }).count(), 0);
  assert.equal(await sideOfSolids(page, 3), "left");
  await page.locator(".chip").first().click();
  assert.equal(await sideOfSolids(page), "right");
});

test("the cut starts above a mover's highest place, and opens a roof that comes later", async (t) => {
  const rising = { classname: "func_door", targetname, wait: -1, angle: -1, lip: -400, speed: 75 };
  const tower = await fromAbove(await open(t, scenarioWith([entity(rising, brush([-80, 30, 0], [-40, 70, 8]))])));
  assert.equal(await sideOfSolids(tower, 3), "left");

  const roof = { classname: "func_wall_toggle", targetname, spawnflags: 1 };
  const page = await open(t, scenarioWith([entity(roof, brush([-900, -900, 200], [900, 900, 216]))]));
  assert.ok(Number(await page.getByLabel("Cut").inputValue()) > 0);
});

test("a fan still turns at the end of a million frames, in a small page", async (t) => {
  const blade = brush([-10, 50, 50], [10, 110, 60]);
  const file = view(
    scenarioWith([entity({ classname: "func_rotating", spawnflags: 1, speed: 75 }, blade, hinge)], 1e4),
  );
  assert.ok(statSync(file).size < 3e6);
  const page = await fromAbove(await visit(await newTab(t), file));
  const sides = new Set<string>();
  for (let time = 9995; time <= 10_000; time++) sides.add(await sideOfSolids(page, time));
  assert.ok(sides.has("left") && sides.has("right"));
});

test("a ride is one event, where it begins", async (t) => {
  const page = await open(t, resolve("../tests/conformance/entities/plat_ride.json"));
  await press(page, "Next event");
  const first = await shown(page);
  await press(page, "Next event");
  assert.equal(first.events, "carried");
  assert.ok(Number((await shown(page)).frame) > Number(first.frame) + 50);
});

test("the recorded cases open, as a .bsp and as a .map", async (t) => {
  const folder = resolve("../tests/conformance/entities");
  const cases = [
    ["plat_ride", "lifts.bsp", 2],
    ["hinged_opens_away", "rotors.map", 1.2],
    ["fan_ride", "rotors.bsp", 2],
    ["crate_push", "crates.map", 2],
  ] as const;
  const page = await newTab(t);
  for (const [name, map, later] of cases) {
    await visit(page, view(join(folder, `${name}.json`), "--set", `map=${join(folder, "maps", map)}`));
    for (const time of [0, later]) {
      await scrubTo(page, time);
      const pictures = process.env.SCREENSHOTS;
      if (pictures) await page.locator(".scene").screenshot({ path: join(pictures, `${name}-${time}s.png`) });
    }
  }
});
