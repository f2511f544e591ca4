import uPlot from "uplot";
import type { RunsData } from "../data";
import { box } from "../dom";
import { axis, mountPlot, onPoint } from "../plot";
import { themeColour } from "../theme";
import type { Run } from "./run";
import type { Timeline } from "./timeline";

/** What the parts of a page of runs share. */
export interface Show {
  data: RunsData;
  runs: Run[];
  timeline: Timeline;
}

/** Closer than this many pixels on average, markers would hide the line. */
const markerSpacing = 10;

function seriesOf(run: Run, name: string, timeline: Timeline): (number | undefined)[] {
  return timeline.times.map((_, moment) => {
    const value = timeline.hasRowAt(run, moment) ? run.table.number(name, timeline.rowOf(run, moment)) : NaN;
    return Number.isNaN(value) ? undefined : value;
  });
}

function drawEvents(plot: uPlot, name: string, { data, runs, timeline }: Show): void {
  const [low, high] = timeline.window.value;
  const marks = data.glyphs.flatMap(({ event, path }) => {
    const glyph = new Path2D(path);
    const found = runs.flatMap((run) => {
      const timeOf = (row: number) => run.table.number(data.axis, row);
      const rows = run.shown.value ? (run.events.get(event) ?? []) : [];
      return rows.filter((row) => timeOf(row) >= low && timeOf(row) <= high).map((row) => ({ run, row, glyph }));
    });
    return found.length * markerSpacing > plot.width ? [] : found;
  });
  const { ctx } = plot;
  const size = 0.8 * uPlot.pxRatio;
  const ink = themeColour("ink");
  ctx.save();
  for (const { run, row, glyph } of marks) {
    const x = plot.valToPos(run.table.number(data.axis, row), "x", true);
    const y = plot.valToPos(run.table.number(name, row), "y", true);
    if (Number.isNaN(y)) continue;
    ctx.setTransform(size, 0, 0, size, x, y);
    ctx.fillStyle = runs.length > 1 ? run.colour : ink;
    ctx.fill(glyph);
  }
  ctx.restore();
}

/** One column of every run against time. It fills `holder` until `until` aborts. */
export function drawChart(holder: HTMLElement, name: string, show: Show, until: AbortSignal): void {
  const { data, runs, timeline } = show;
  const cursor = box("cursor");
  const differences = data.differences.map(({ at }) => ({ at, line: box("cursor first-difference") }));
  const place = (plot: uPlot, line: HTMLElement, time: number) => {
    const [low, high] = timeline.window.value;
    line.hidden = !(time >= low && time <= high);
    line.style.left = `${plot.valToPos(time, "x")}px`;
  };
  const decorate = (plot: uPlot) => {
    drawEvents(plot, name, show);
    place(plot, cursor, timeline.time);
    for (const { at, line } of differences) place(plot, line, at);
  };
  const plot = mountPlot(
    holder,
    {
      scales: { x: { time: false, range: () => timeline.window.value } },
      axes: [axis("across"), axis("up")],
      series: [{}, ...runs.map((run) => ({ stroke: run.colour, width: 1.75, points: { show: run.table.rows === 1 } }))],
      hooks: { draw: [decorate] },
    },
    [timeline.times, ...runs.map((run) => seriesOf(run, name, timeline))],
    until,
  );
  plot.over.append(...differences.map(({ line }) => line), cursor);
  onPoint(plot, (time) => timeline.seek(time));
  timeline.cursor.watch(() => place(plot, cursor, timeline.time), until);
  timeline.window.watch(([min, max]) => plot.setScale("x", { min, max }), until);
  runs.forEach((run, i) => run.shown.watch((shown) => plot.setSeries(i + 1, { show: shown }), until));
}
