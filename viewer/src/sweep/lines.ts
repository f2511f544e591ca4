import type uPlot from "uplot";
import { box, icon } from "../dom";
import { axis, mountPlot, nearest, onPoint } from "../plot";
import { type Cell, placeOf, type Sheet } from "./grid";

/** A result against one varied value, with a line for each value of a second. */
export function drawLines(holder: HTMLElement, sheet: Sheet, colours: string[]): void {
  const { slice, values, until } = sheet;
  const { across, up } = slice;
  const places = across.numbers ?? across.labels.map((_, i) => i);
  const [first = 0, last = 0] = [places[0], places.at(-1)];
  const room = across.numbers && last > first ? (last - first) / 50 : 0.5;
  const spot = box("spot");
  const extremes = sheet.marks.map(({ cell, glyph }) => ({ cell, sign: box("extreme", icon(glyph)) }));
  const put = (plot: uPlot, sign: HTMLElement, [x, y]: Cell) => {
    const value = values[y]?.[x] ?? NaN;
    sign.hidden = Number.isNaN(value);
    sign.style.left = `${plot.valToPos(places[x] ?? 0, "x")}px`;
    sign.style.top = `${plot.valToPos(value, "y")}px`;
  };
  const mark = (plot: uPlot) => {
    put(plot, spot, [placeOf(across), placeOf(up)]);
    for (const { cell, sign } of extremes) put(plot, sign, cell);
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
  plot.over.append(...extremes.map(({ sign }) => sign), spot);
  const cellAt = (x: number, y: number): Cell => {
    const place = nearest(places, x);
    const gaps = values.map((line) => Math.abs((line[place] ?? NaN) - y)).map((gap) => (gap >= 0 ? gap : Infinity));
    return [place, gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)))];
  };
  onPoint(
    plot,
    (x, y, isFresh) => sheet.press(cellAt(x, y), isFresh),
    (x, y) => sheet.hover(cellAt(x, y)),
  );
  for (const varied of [across, up]) varied?.chosen.watch(() => mark(plot), until);
}
