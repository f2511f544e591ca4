import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { newTab, scrubTo, shown, view, visit } from "./browser";
import { hops, rowsOf, write } from "./program";

test("a million frames make a small page, with its peaks and events", async (t) => {
  const hop = [{ keys: ["jump"] }, { frames: 79, keys: ["moveleft"], yaw_step: 1.7 }];
  const half = { repeat: 6250, usercmds: hop };
  const scenario = write("long.json", {
    ...hops,
    brushes: [{ mins: [-1e5, -1e5, -16], maxs: [1e5, 1e5, 0] }],
    usercmds: [half, { frames: 37 }, { boost: [900, 0, 0] }, { frames: 22 }, half],
  });
  const file = view(scenario);
  const { size } = statSync(file);
  assert.ok(size < 20e6);

  // The times are reported and not asserted, because they also measure how busy the machine is.
  const page = await newTab(t);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const start = performance.now();
  await visit(page, file);
  const { metrics } = await devtools.send("Performance.getMetrics");
  const seconds = metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  t.diagnostic(`${size} bytes; ${seconds} s of work in ${Math.round(performance.now() - start)} ms`);

  assert.match(await page.locator(".note").innerText(), /Thinned to [\d,]+ of 1,000,061 rows.* every event/);
  const [peak] = rowsOf("run", scenario, "--every", "500038").slice(1);
  await scrubTo(page, 5000.38);
  assert.deepEqual(await shown(page), peak);
  await page.keyboard.press("Shift+ArrowRight");
  const { frame, events } = await shown(page);
  assert.deepEqual([frame, events], ["500061", "jump"]);
});
