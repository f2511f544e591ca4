import assert from "node:assert/strict";
import { test } from "node:test";
import { drawnScene, findInScene, open, press } from "./browser";
import { example, external, hops, pmsim, write } from "./program";

/** The second run of a comparison, whose bold line is drawn only where no solid hides it. */
const orange = "#f07c12";

for (const name of ["deathrun_stairs", "src_room_ladder", "egypt_teleport"]) {
  const { path, skip } = external(`conformance/maps/${name}.json`);
  test(`the first view shows the run in ${name}`, { skip }, async (t) => {
    const page = await open(t, path, "--vary", "player.health=100,99");
    const [atFirst] = await findInScene(page, [orange]);
    const scene = (await (await drawnScene(page)).boundingBox()) ?? assert.fail("no scene");
    const legend = (await page.locator(".legend").boundingBox()) ?? assert.fail("no legend");
    assert.ok(legend.y >= scene.y + scene.height);

    const xRay = page.getByRole("button", { name: "X-ray" });
    if ((await xRay.getAttribute("aria-pressed")) === "false") await xRay.click();
    const [whole] = await findInScene(page, [orange]);
    assert.ok(
      atFirst && whole && whole.count > 200 && atFirst.count > 0.8 * whole.count,
      `${atFirst?.count} of ${whole?.count}`,
    );
  });
}

test("Fit shows the whole path, even with Follow on", async (t) => {
  const page = await open(t, write("hops.json", hops));
  await page.keyboard.press("End");
  const picture = async () => (await (await drawnScene(page)).screenshot()).toString("base64");
  const whole = await picture();
  await press(page, "Follow");
  assert.ok((await picture()) !== whole);
  await press(page, "Fit");
  assert.ok((await picture()) === whole);
});

test("an observed path has no line across a teleport", async (t) => {
  pmsim(
    "observe",
    example("maps/teleport.json"),
    "--set",
    "usercmds.1.seconds=1",
    "--method",
    "quake2",
    "-o",
    "seen.csv",
  );
  const page = await open(t, "seen.csv");
  await press(page, "Top");
  // The teleport spans the scene, and the walk to it a tenth of that.
  const { width } = (await (await drawnScene(page)).boundingBox()) ?? assert.fail("no scene");
  const [drawn] = await findInScene(page, [orange]);
  assert.ok(drawn && drawn.count > 50 && drawn.count < width, String(drawn?.count));
});
