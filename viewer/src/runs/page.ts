import type { Difference, RunsData } from "../data";
import { box, button, element, swatch } from "../dom";
import { nearest } from "../plot";
import { scenePanel } from "../scene/fittings";
import { showScene } from "../scene/panel";
import { ValuesPanel } from "../values";
import { showCharts } from "./charts";
import { Run } from "./run";
import { Timeline } from "./timeline";
import { transport } from "./transport";

const leadingColumns = ["frame", "time", "events", "buttons", "ground", "speed", "error"];

function chip(run: Run): HTMLElement {
  const tick = element("input", { type: "checkbox", checked: true, onchange: () => (run.shown.value = tick.checked) });
  return element("label", { className: "chip", title: "Show or hide" }, tick, swatch(run.colour), run.label);
}

/** A run, or several overlaid. */
export function showRuns(data: RunsData, header: HTMLElement, main: HTMLElement): void {
  const runs = data.runs.map((run) => new Run(run));
  const timeline = new Timeline(runs, data.axis);
  const show = { data, runs, timeline };

  const values = new ValuesPanel(runs, leadingColumns);
  const goTo = ({ at, run: other, quoted: [ofFirst, ofOther] }: Difference) => {
    timeline.seek(at);
    // Where the clocks differ, the rows that it quotes lie at two moments.
    const quoted = new Map([
      [0, ofFirst],
      [other, ofOther],
    ]);
    values.show(runs.map((run, i) => timeline.rowOf(run, nearest(timeline.times, quoted.get(i) ?? at))));
  };

  const chips = box("chips", ...runs.map(chip));
  if (runs.length > 1) header.append(chips);
  for (const difference of data.differences) {
    const link = button(difference.text, () => goTo(difference));
    link.className = "difference";
    chips.append(link);
  }

  const scene = scenePanel();
  const charts = box("charts");
  main.append(box("stack", scene, transport(timeline, data.axis), charts), values.element);
  timeline.cursor.watch(() => values.show(runs.map((run) => timeline.rowOf(run))));
  showCharts(charts, show);
  // Starting WebGL can take a while, and the rest need not wait for it.
  requestAnimationFrame(() => setTimeout(() => showScene(scene, show)));
}
