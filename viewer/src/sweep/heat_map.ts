import type uPlot from "uplot";
import { box, element, icon } from "../dom";
import { axis, mountPlot, onPoint } from "../plot";
import type { Ramp } from "../ramp";
import { type Cell, placeOf, type Sheet } from "./grid";

/** A pixel for each cell, with the first line at the bottom. One with no value is clear. */
function pictureOf(values: number[][], width: number, ramp: Ramp): HTMLCanvasElement {
  const pixels = new ImageData(width, values.length);
  values.forEach((line, y) =>
    line.forEach((value, x) => {
      if (!Number.isNaN(value))
        pixels.data.set([...ramp.colour(value), 255], 4 * ((values.length - 1 - y) * width + x));
    }),
  );
  const canvas = element("canvas", { width, height: values.length });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

/** A result against two varied values. Cells are all one size, however unevenly the values are spaced. */
export function drawHeatMap(holder: HTMLElement, sheet: Sheet, ramp: Ramp): void {
  const { slice, values, until } = sheet;
  const { across, up } = slice;
  const [width, height] = [across.labels.length, values.length];
  const picture = pictureOf(values, width, ramp);
  const paint = ({ ctx, bbox }: uPlot) => {
    ctx.imageSmoothingEnabled = false;
    ctx.drawImage(picture, bbox.left, bbox.top, bbox.width, bbox.height);
  };
  const bare = { grid: { show: false } };
  const plot = mountPlot(
    holder,
    {
      scales: { x: { time: false, range: [-0.5, width - 0.5] }, y: { range: [-0.5, height - 0.5] } },
      axes: [
        { ...axis("across", across.labels), ...bare },
        { ...axis("up", up?.labels), ...bare },
      ],
      series: [{}, { paths: () => null, points: { show: false } }],
      hooks: { draw: [paint] },
    },
    [[0], [0]],
    until,
  );
  const cell = box("cell");
  const percent = (part: number) => `${100 * part}%`;
  for (const extreme of sheet.marks) {
    const [x, y] = extreme.cell;
    const { style } = plot.over.appendChild(box("extreme", icon(extreme.glyph)));
    [style.left, style.top] = [percent((x + 0.5) / width), percent(1 - (y + 0.5) / height)];
  }
  plot.over.append(cell);
  const mark = () => {
    const [left, bottom] = [placeOf(across) / width, placeOf(up) / height].map(percent);
    Object.assign(cell.style, { left, bottom, width: percent(1 / width), height: percent(1 / height) });
  };
  const cellAt = (x: number, y: number): Cell => [Math.round(x), Math.round(y)];
  onPoint(
    plot,
    (x, y, isFresh) => sheet.press(cellAt(x, y), isFresh),
    (x, y) => sheet.hover(cellAt(x, y)),
  );
  for (const varied of [across, up]) varied?.chosen.watch(mark, until);
}
