import { button, icon } from "../dom";
import { extremes, farthest } from "../extremes";
import type { Axis, Grid, Sheet, Slice } from "./grid";

/**
 * The marks for the highest and the lowest result of a slice, and a button that goes to each. One that another slice
 * beats gets a second button, for that.
 */
export function peaksOf(
  grid: Grid,
  slice: Slice,
  result: string,
  goTo: (row: number) => void,
): { marks: Sheet["marks"]; buttons: HTMLElement[] } {
  const { table } = grid;
  const valueOf = (row: number) => table.number(result, row);
  const textOf = (name: string, row: number) => table.columns.get(name)?.text(row) ?? "";
  const plotted = [slice.across, slice.up].filter((axis) => axis !== undefined);
  const rows = slice.rows.flatMap((line) => [...line]).filter((row) => !Number.isNaN(valueOf(row)));
  const marks: Sheet["marks"] = [];
  const buttons: HTMLElement[] = [];
  for (const extreme of extremes) {
    const add = (title: string, { item: row, count }: { item: number; count: number }, axes: Axis[]) => {
      const place = axes.map(({ name }) => `${name}=${textOf(name, row)}`).join(", ");
      const text = `${title} ${textOf(result, row)} at ${place}${count > 1 ? ` and ${count - 1} more` : ""}`;
      const made = button(text, () => goTo(row));
      made.prepend(icon(extreme.glyph));
      buttons.push(made);
    };
    const here = farthest(rows, valueOf, extreme);
    if (here && here.count < rows.length) {
      const [x = 0, y = 0] = plotted.map(({ name }) => table.number(name, here.item));
      marks.push({ cell: [x, y], glyph: extreme.glyph });
      add(extreme.name, here, plotted);
    }
    const anywhere = grid.axes.length > 2 ? farthest(Array(table.rows).keys(), valueOf, extreme) : undefined;
    if (anywhere && valueOf(anywhere.item) !== valueOf(here?.item ?? -1))
      add(`${extreme.name} of all`, anywhere, grid.axes);
  }
  return { marks, buttons };
}
