import assert from "node:assert/strict";
import { test } from "node:test";
import { clickPlot, drawing, findInScene, launch, newTab, open, press, scrubTo, shown, view, visit } from "./browser";
import { floor, hops, pmsim, rowsOf, write } from "./program";

const scenario = write("hops.json", hops);
const trace = rowsOf("run", scenario);
/** `fast` is the colour of the second hop, at nine tenths of the top speed. */
const colours = { fast: "#f6ab1e", player: "#2f7df0" };

test("a run shows the trace's row wherever the cursor is put", async (t) => {
  const page = await open(t, scenario);
  assert.deepEqual(await shown(page), trace[0]);
  await scrubTo(page, 1.23);
  assert.deepEqual(await shown(page), trace[123]);

  const [jump, land] = trace.filter((row) => row.events);
  const moves = [
    ["ArrowRight", trace[124]],
    ["ArrowLeft", trace[123]],
    ["End", trace[200]],
    ["ArrowRight", trace[200]],
    ["Home", trace[0]],
    ["Shift+ArrowRight", jump],
    ["Shift+ArrowRight", land],
    ["Shift+ArrowLeft", jump],
  ] as const;
  for (const [key, row] of moves) {
    await page.keyboard.press(key);
    assert.deepEqual(await shown(page), row, key);
  }
  await press(page, "Next event");
  assert.deepEqual(await shown(page), land);

  await t.test("the charts share the cursor, and can zoom in on it", async () => {
    const chart = page.locator(".chart").last();
    await clickPlot(chart, 0.75);
    assert.deepEqual(await shown(page), trace[150]);
    const places = await page.$$eval(".cursor:not([hidden])", (lines: HTMLElement[]) =>
      lines.map((line) => (line.offsetLeft / (line.parentElement?.clientWidth ?? 0)).toFixed(2)),
    );
    assert.deepEqual(places, ["0.75", "0.75"]);
    await page.keyboard.press("+");
    await clickPlot(chart, 0.25);
    assert.deepEqual(await shown(page), trace[125]);
  });

  await t.test("any column can be charted", async () => {
    const menus = page.getByLabel("Column");
    const charted = () => menus.evaluateAll((all: HTMLSelectElement[]) => all.map(({ value }) => value));
    const [first, second] = [page.locator(".chart").first(), page.locator(".chart").last()];
    assert.deepEqual(await charted(), ["speed", "z"]);
    const speed = await drawing(first);
    await menus.first().selectOption("z");
    assert.notEqual(await drawing(first), speed);
    assert.equal(await drawing(first), await drawing(second));
    await press(page, "Add a chart");
    await press(page, "Remove this chart");
    assert.deepEqual(await charted(), ["z", "vz"]);
  });

  await t.test("it pauses, and plays to the end", async () => {
    await page.getByLabel("Playback rate").selectOption("0.1×");
    await scrubTo(page, 0);
    await press(page, "Play");
    await page.locator("output", { hasNotText: "0.000" }).waitFor();
    await page.keyboard.press("Home");
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    assert.deepEqual(await shown(page), trace[0]);
    await page.getByLabel("Playback rate").selectOption("64×");
    await press(page, "Play");
    await page.locator("output", { hasText: "2.000" }).waitFor();
    assert.deepEqual(await shown(page), trace[200]);
  });
});

test("the scene shows the path by speed and the player at the cursor, even under a roof", async (t) => {
  const room = {
    ...hops,
    brushes: [floor, { mins: [-4096, -4096, 300], maxs: [4096, 4096, 316] }],
    water: [{ mins: [0, 100, 0], maxs: [60, 160, 20] }],
    ladders: [{ mins: [100, -90, 0], maxs: [160, -86, 100] }],
    friction_zones: [{ mins: [200, -120, 0], maxs: [260, -60, 50], scale: 0.5 }],
  };
  const page = await open(t, write("room.json", room));
  assert.deepEqual(await page.locator(".legend .entry").allTextContents(), [
    "jump",
    "land",
    "water",
    "ladder",
    "trigger",
    "grid 64 u",
  ]);
  assert.ok(Number(await page.getByLabel("Cut").inputValue()) > 0);

  const [fast, atStart] = await findInScene(page, [colours.fast, colours.player]);
  assert.ok(fast && atStart && fast.count > 50 && atStart.count > 50 && atStart.x < fast.x);
  const playerAt = async (key: string) => {
    await page.keyboard.press(key);
    return (await findInScene(page, [colours.player]))[0]?.x ?? NaN;
  };
  for (const name of ["Top", "Side"]) {
    await press(page, name);
    assert.ok((await playerAt("End")) > (await playerAt("Home")) + 100, name);
  }

  await press(page, "Top");
  await page.getByLabel("Cut").fill("0");
  const [underRoof] = await findInScene(page, [colours.fast]);
  await press(page, "X-ray");
  const [throughRoof] = await findInScene(page, [colours.fast]);
  assert.ok(underRoof?.count === 0 && throughRoof && throughRoof.count > 50);
});

test("without WebGL the charts work, and the page says why the scene does not", async (t) => {
  const browser = await launch("--disable-3d-apis");
  const tab = await newTab(t, {}, browser);
  t.after(() => browser.close());
  pmsim("run", scenario, "-o", "hops.csv");
  const page = await visit(tab, view("hops.csv", "--plot", "vy"));
  assert.match(await page.locator(".scene").innerText(), /needs WebGL/);
  assert.equal(await page.getByLabel("Column").first().inputValue(), "vy");
  await clickPlot(page.locator(".chart").first(), 0.5);
  assert.deepEqual(await shown(page), trace[100]);
});

test("markup in a description, a name or a label shows as text", async (t) => {
  const text = `</script><script>document.body.remove()</script><!-- <img src=x> "a" 'b' &amp; {{data}} $& \\ é`;
  const marked = write("<b>.json", { ...hops, description: text, brushes: [{ ...floor, name: text }] });
  const page = await open(t, marked, write("<i>.csv", "time,x,<u>\n0,0,1\n"));
  assert.equal(await page.locator("h1").textContent(), text);
  assert.equal(await page.title(), text);
  assert.deepEqual(await page.locator(".chip").allTextContents(), ["<b>.json", "<i>.csv"]);
  assert.equal((await shown(page, 1))["<u>"], "1");
  await scrubTo(page, 0.1);
  assert.equal((await shown(page)).ground, text);
  assert.equal(await page.locator("img, b, u").count(), 0);
});
