import type uPlot from "uplot";
import { box, element } from "../dom";
import { axis, mountPlot, onPoint } from "../plot";
import type { Ramp } from "../ramp";
import { choose, placeOf, type Slice } from "./grid";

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
export function drawHeatMap(
  holder: HTMLElement,
  { across, up }: Slice,
  values: number[][],
  ramp: Ramp,
  until: AbortSignal,
): void {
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
  plot.over.append(cell);
  const percent = (part: number) => `${100 * part}%`;
  const mark = () => {
    const [left, bottom] = [placeOf(across) / width, placeOf(up) / height].map(percent);
    Object.assign(cell.style, { left, bottom, width: percent(1 / width), height: percent(1 / height) });
  };
  const point = (x: number, y: number) => {
    choose(across, x);
    choose(up, y);
  };
  onPoint(plot, point, true);
  for (const varied of [across, up]) varied?.chosen.watch(mark, until);
}
