import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { drawnScene, findInScene, newTab, open, press, view, visit } from "./browser";
import { example, external, type Row, rowsOf, write } from "./program";

const factsIn = (page: Page, selector: string): Promise<Row> =>
  page.$$eval(`${selector} dt`, (names) =>
    Object.fromEntries(names.map((name) => [name.textContent, name.nextElementSibling?.textContent ?? ""])),
  );

async function positionAt(page: Page, x: number, y: number): Promise<number[]> {
  await page.mouse.move(x, y);
  return ((await factsIn(page, ".pointed")).Position ?? "").split(", ").map(Number);
}

async function middleOf(page: Page): Promise<[x: number, y: number]> {
  const { x, y, width, height } = (await (await drawnScene(page)).boundingBox()) ?? assert.fail("no scene");
  return [x + width / 2, y + height / 2];
}

/** Looks from above, and returns how to find a place on the screen, as a reader would: by the scale and one reading. */
async function fromAbove(page: Page): Promise<(x: number, y: number) => [number, number]> {
  await press(page, "Top");
  const [across, down] = await middleOf(page);
  const [x0 = NaN, y0 = NaN] = await positionAt(page, across, down);
  const pixels = await page
    .locator(".scale")
    .evaluate((rule: HTMLElement) => parseFloat(rule.style.width) / parseFloat(rule.textContent));
  return (x, y) => [across + (x - x0) * pixels, down - (y - y0) * pixels];
}

async function flyTo(page: Page, words: string): Promise<void> {
  await page.getByLabel("Search the entities").fill(words);
  await page.keyboard.press("Enter");
}

const openWithClipboard = async (t: TestContext, ...words: string[]) =>
  visit(await newTab(t, { permissions: ["clipboard-read", "clipboard-write"] }), view(...words));

async function copied(page: Page): Promise<string> {
  await press(page, "Copy");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

const yard = write("yard.json", {
  brushes: [
    { name: "floor", mins: [-512, -384, -16], maxs: [512, 384, 0] },
    { name: "near block", mins: [-300, -64, 0], maxs: [-172, 64, 40] },
    { name: "far block", mins: [68, -64, 0], maxs: [196, 64, 58] },
    { name: "slope", mins: [-400, 160, 0], maxs: [-200, 320, 100], descends: "+x" },
    { name: "surf ramp", mins: [200, 160, 0], maxs: [300, 320, 200], descends: "+x" },
  ],
  player: { feet: [0, -200, 0] },
});

test("pointing reads a surface, and two clicks measure a gap", async (t) => {
  const page = await open(t, yard);
  const pixelOf = await fromAbove(page);
  const read = async (x: number, y: number) => {
    await page.mouse.move(...pixelOf(x, y));
    const { Position = "", ...rest } = await factsIn(page, ".pointed");
    const [foundX = NaN, foundY = NaN] = Position.split(", ").map(Number);
    assert.ok(Math.hypot(foundX - x, foundY - y) < 3, Position);
    return Object.values(rest);
  };
  assert.deepEqual(await read(-236, 0), ["0°", "shape near block", "yes"]);
  assert.deepEqual(await read(-300, 240), ["26.57°", "shape slope", "yes"]);
  assert.deepEqual(await read(250, 240), ["63.43°", "shape surf ramp", "no, it is too steep"]);

  // Each click is a little inside a corner, which takes it.
  await page.mouse.click(...pixelOf(-175, -61));
  await page.mouse.click(...pixelOf(71, 61));
  assert.deepEqual(await factsIn(page, ".clicked"), {
    "Level distance": "272 u",
    Rise: "18 u",
    "Along x and y": "240, 128",
  });
  assert.equal(await page.locator(".setting code").innerText(), "player.feet=[68,64,58]");
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".setting").count(), 0);
});

test("the page shows the axes, a scale and the height of the cut", async (t) => {
  const page = await open(t, yard);
  const pixelOf = await fromAbove(page);
  const axes = page.locator(".axes text[visibility=visible]");
  assert.deepEqual(await axes.allTextContents(), ["x", "y"]);
  assert.match(await page.locator(".scale").innerText(), /^\d+ u$/);
  assert.equal(await page.locator(".cut-place").innerText(), "none");

  const heightOfBlock = async () => (await positionAt(page, ...pixelOf(132, 0)))[2];
  assert.equal(await heightOfBlock(), 58);
  await page.getByLabel("Cut").fill("0.7");
  await drawnScene(page);
  assert.equal(await page.locator(".cut-place").innerText(), "z = 49");
  assert.equal((await positionAt(page, ...pixelOf(-236, 0)))[2], 40);
  assert.notEqual(await heightOfBlock(), 58);

  await press(page, "Side");
  await drawnScene(page);
  assert.deepEqual(await axes.allTextContents(), ["x", "z"]);
});

const ledges = [
  { map: external("maps/surf_ski_2.bsp"), engine: "cs16", near: "info_player_start", originAboveFeet: 36 },
  { map: external("source-maps/surf_ski_2.bsp"), engine: "css", near: "info_player_terrorist", originAboveFeet: 0 },
  {
    map: { path: example("courses/lift.map"), skip: false },
    engine: "goldsrc",
    near: "finish",
    originAboveFeet: 36,
  },
];

for (const { map, engine, near, originAboveFeet } of ledges) {
  test(
    `a click on a ledge gives a setting that stands the player there, in ${engine}`,
    { skip: map.skip },
    async (t) => {
      const words = [map.path, "--set", `engine=${engine}`];
      const page = await openWithClipboard(t, ...words);
      await flyTo(page, near);
      await press(page, "Top");
      const [across, down] = await middleOf(page);
      await page.mouse.click(across + 9, down + 9);
      const { Position = "", "Can stand": verdict } = await factsIn(page, ".pointed");
      assert.match(verdict ?? "", /^yes/);

      const setting = await copied(page);
      const last = rowsOf("run", ...words, "--set", setting, "--set", 'usercmds=[{"frames":5}]').at(-1) ?? {};
      const [x = NaN, y = NaN, z = NaN] = Position.split(", ").map(Number);
      assert.deepEqual([last.onground, last.speed, last.vz], ["1", "0", "0"]);
      assert.ok(
        Math.hypot(Number(last.x) - x, Number(last.y) - y, Number(last.z) - originAboveFeet - z) < 0.1,
        setting,
      );
    },
  );
}

test("the entities can be searched, and the view flies to each", async (t) => {
  const works = example("maps/works.map");
  const listed = rowsOf("entities", works);
  const page = await open(t, works);
  const items = page.locator(".things li");
  const all = await items.count();
  assert.equal(all, listed.length);
  await page.getByLabel("Search the entities").fill('"classname" "FUNC_PLAT"');
  const lifts = listed.filter((row) => row.class === "func_plat");
  assert.equal(await page.locator(".count").innerText(), `${lifts.length} of ${all}`);

  const wide = parseFloat(await page.locator(".scale").innerText());
  await items.first().getByRole("button").click();
  assert.equal((await factsIn(page, ".details")).classname, "func_plat");
  await page.mouse.move(...(await middleOf(page)));
  assert.equal((await factsIn(page, ".pointed")).Entity, await items.first().locator("span").first().innerText());
  assert.ok(parseFloat(await page.locator(".scale").innerText()) < wide);
  const [outline] = await findInScene(page, ["#c92a4b"]);
  assert.ok(outline && outline.count > 50);

  await press(page, "Fit");
  await drawnScene(page);
  assert.equal(parseFloat(await page.locator(".scale").innerText()), wide);
});

test("markup in an entity's name and keys shows as text", async (t) => {
  const text = "</script><img src=x onerror=alert(1)><b>&amp; {{data}} $&";
  const box = (top: number) =>
    [
      "( -64 0 0 ) ( -64 1 0 ) ( -64 0 1 )",
      "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 )",
      "( 0 -64 0 ) ( 0 -64 1 ) ( 1 -64 0 )",
      "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 )",
      `( 0 0 ${top - 16} ) ( 1 0 ${top - 16} ) ( 0 1 ${top - 16} )`,
      `( 0 0 ${top} ) ( 0 1 ${top} ) ( 1 0 ${top} )`,
    ]
      .map((plane) => `${plane} STONE 0 0 0 1 1\n`)
      .join("");
  const map = write(
    "marked.map",
    `{\n"classname" "worldspawn"\n{\n${box(0)}}\n}\n` +
      `{\n"classname" "func_wall"\n"targetname" "${text}"\n"<u>key" "<i>é"\n{\n${box(16)}}\n}\n`,
  );
  const page = await open(t, map);
  await flyTo(page, "<img");
  assert.deepEqual(await factsIn(page, ".details"), { classname: "func_wall", targetname: text, "<u>key": "<i>é" });
  await page.mouse.move(...(await middleOf(page)));
  assert.equal((await factsIn(page, ".pointed")).Entity, `#1 func_wall ${text}`);
  assert.equal(await page.locator("img, b, u").count(), 0);
});

test("the page says what the map holds that is not simulated", async (t) => {
  const page = await open(t, example("maps/gadgets.bsp"));
  assert.match(await page.locator(".note").innerText(), /^Not simulated: things that move or break/);
});
