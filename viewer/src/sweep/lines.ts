import type uPlot from "uplot";
import { box } from "../dom";
import { axis, mountPlot, nearest, onPoint } from "../plot";
import { choose, placeOf, type Slice } from "./grid";

/** A result against one varied value, with a line for each value of a second. `values` is laid out as the slice is. */
export function drawLines(
  holder: HTMLElement,
  { across, up }: Slice,
  values: number[][],
  colours: string[],
  until: AbortSignal,
): void {
  const places = across.numbers ?? across.labels.map((_, i) => i);
  const [first = 0, last = 0] = [places[0], places.at(-1)];
  const room = across.numbers && last > first ? (last - first) / 50 : 0.5;
  const spot = box("spot");
  const mark = (plot: uPlot) => {
    const value = values[placeOf(up)]?.[placeOf(across)] ?? NaN;
    spot.hidden = Number.isNaN(value);
    spot.style.left = `${plot.valToPos(places[placeOf(across)] ?? 0, "x")}px`;
    spot.style.top = `${plot.valToPos(value, "y")}px`;
  };
  const series = colours.map((colour, i): uPlot.Series => {
    // A point between two gaps has no line to show it.
    const alone = (values[i] ?? []).flatMap((_, at, line) =>
      [line[at - 1], line[at + 1]].some(Number.isFinite) ? [] : [at],
    );
    const filter = (_: uPlot, __: number, roomy: boolean) => (roomy ? null : alone);
    return { stroke: colour, width: 2, points: { size: 6, fill: colour, space: 9, filter } };
  });
  const plot = mountPlot(
    holder,
    {
      scales: { x: { time: false, range: [first - room, last + room] } },
      axes: [axis("across", across.numbers ? undefined : across.labels), axis("up")],
      series: [{}, ...series],
      hooks: { draw: [mark] },
    },
    [places, ...values.map((line) => line.map((value) => (Number.isNaN(value) ? null : value)))],
    until,
  );
  plot.over.append(spot);
  const point = (x: number, y: number) => {
    const place = nearest(places, x);
    const gaps = values.map((line) => Math.abs((line[place] ?? NaN) - y)).map((gap) => (gap >= 0 ? gap : Infinity));
    choose(across, place);
    choose(up, gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b))));
  };
  onPoint(plot, point, true);
  for (const varied of [across, up]) varied?.chosen.watch(() => mark(plot), until);
}
