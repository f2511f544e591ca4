import assert from "node:assert/strict";
import { test } from "node:test";
import { MathUtils, Vector3 } from "three";
import type { MapData } from "../src/data";
import { type Footing, Footings } from "../src/map/footing";
import { Polygons } from "../src/scene/polygons";
import { example, external, pmsim, rowsOf, write } from "./program";

// The page's geometry, held to the engines: it needs no browser.

function open(...words: string[]): { solids: Polygons[]; footings: Footings; data: MapData } {
  const page = pmsim("view", ...words, "-o", "-");
  const data = JSON.parse(/type="application\/json">(.*?)<\/script>/s.exec(page)?.[1] ?? "") as MapData;
  const solids = data.world.layers.map((layer) => new Polygons(layer)).filter(({ isSolid }) => isSolid);
  return {
    solids,
    data,
    footings: new Footings(
      data,
      solids.find(({ kind }) => kind === "terrain"),
    ),
  };
}

/** Points all over the faces that look up, some of them at corners and on edges. */
function* pointsOn(solids: Polygons[], count: number): Iterable<[point: Vector3, normal: Vector3]> {
  MathUtils.seededRandom(1);
  const random = () => MathUtils.seededRandom();
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)] ?? assert.fail("none to pick");
  const floors = solids
    .map((polygons) =>
      [...Array(polygons.count).keys()]
        .filter((face) => polygons.normalOf(face).z > 0.2)
        .map((face) => ({ polygons, face })),
    )
    .filter((faces) => faces.length > 0);
  for (let i = 0; i < count; i++) {
    const { polygons, face } = pick(pick(floors));
    const corners = polygons.cornersOf(face);
    const point = pick(corners).clone();
    for (let mix = 0; mix < i % 6; mix++) point.lerp(pick(corners), 0.2 + 0.5 * random());
    yield [point, polygons.normalOf(face)];
  }
}

/** Plays a frame from each footing, and says where the engine does not agree with the page. */
function faultsIn(words: string[], footings: Footings, found: Footing[]): string[] {
  return [false, true].flatMap((isDucked) => {
    const own = found.filter((footing) => footing.isDucked === isDucked && footing.triggers.length === 0);
    const feet = own.map((footing) => footings.settingsFor(footing)[0]?.split("=")[1] ?? "");
    const distinct = [...new Set(feet)];
    if (distinct.length === 0) return [];
    const input = `usercmds=[{"frames":1,"keys":[${isDucked ? '"duck"' : ""}]}]`;
    const rows = rowsOf(
      "sweep",
      ...words,
      "--set",
      input,
      "--set",
      `player.ducked=${isDucked}`,
      "--vary",
      `player.feet=${distinct.join()}`,
      "--measure",
      "stands=onground",
      "--measure",
      "floats=onladder or waterlevel >= 2",
      "--measure",
      "fall=start(z) - z",
    );
    return own.flatMap((footing, i) => {
      const row = rows[distinct.indexOf(feet[i] ?? "")] ?? {};
      // A floor may break or set off under the player.
      const needNotRest = row.floats === "1" || row.break_count === "1" || row.carried_count === "1";
      const isRight =
        row.stuck_count === "0" &&
        (needNotRest ||
          (row.stands === (footing.stands ? "1" : "0") && (!footing.stands || Math.abs(Number(row.fall)) < 0.5)));
      return isRight
        ? []
        : [`${feet[i]} ducked=${isDucked} stands=${row.stands} stuck=${row.stuck_count} fall=${row.fall}`];
    });
  });
}

const maps: [map: { path: string; skip?: string | false }, ...engines: string[]][] = [
  [{ path: example("maps/course.map") }, "goldsrc", "cs16", "source", "tf2", "idtech4", "cryengine"],
  [{ path: example("maps/works.map") }, "goldsrc"],
  [{ path: example("maps/gadgets.bsp") }, "css", "tf2"],
  [external("maps/surf_ski_2.bsp"), "cs16"],
  [external("maps/deathrun_waterlevel_final.bsp"), "goldsrc"],
  [external("maps/ka_xtreme-jumping2.bsp"), "cs16"],
  [external("maps/retrojam1_ericw.map"), "goldsrc", "hl2", "idtech4", "cryengine"],
  [external("source-maps/surf_ski_2.bsp"), "css"],
  [external("source-maps/triggertests.bsp"), "hl2"],
];

for (const [{ path, skip }, ...engines] of maps) {
  test(`the engine stands the player where the page does, in ${path.split("/").slice(-2).join("/")}`, { skip }, () => {
    for (const engine of engines) {
      const words = [path, "--set", `engine=${engine}`];
      const { solids, footings } = open(...words);
      const found = [...pointsOn(solids, 150)].flatMap((spot) => footings.at(...spot) ?? []);
      assert.ok(found.filter(({ stands }) => stands).length > 30, engine);
      assert.deepEqual(faultsIn(words, footings, found), [], engine);
    }
  });
}

test("the player is moved off a wall, ducked under a roof, lifted on a slope, and kept out of a crack", () => {
  const up = new Vector3(0, 0, 1);
  const world = write("nooks.json", {
    brushes: [
      { mins: [-512, -512, -16], maxs: [512, 512, 0] },
      { mins: [100, -512, 0], maxs: [132, 512, 128] },
      { mins: [150, -512, 0], maxs: [180, 512, 128] },
      { mins: [213, -512, 0], maxs: [250, 512, 128] },
      { mins: [-200, -100, 50], maxs: [-100, 100, 60] },
      { mins: [-500, 200, 0], maxs: [-300, 400, 100], descends: "+x" },
    ],
    player: { feet: [0, 0, 0] },
  });
  const { footings } = open(world);
  const at = (x: number, y: number, z: number, normal = up) => {
    const footing = footings.at(new Vector3(x, y, z), normal);
    return footing && footings.settingsFor(footing).join(" ");
  };
  assert.equal(at(0, 7, 0), "player.feet=[0,7,0]");
  assert.equal(at(95, 7, 0), "player.feet=[83,7,0]");
  assert.equal(at(190, 7, 0), "player.feet=[196.5,7,0]");
  assert.equal(at(140, 7, 0), undefined);
  assert.equal(at(-150, 0, 0), "player.feet=[-150,0,0] player.ducked=true");
  assert.equal(at(-400, 300, 50, new Vector3(1, 0, 2).normalize()), "player.feet=[-400,300,58.01]");
  assert.equal(at(100, 0, 50, new Vector3(-1, 0, 0)), undefined);
});
