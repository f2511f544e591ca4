import type { SweepData } from "../data";
import { Signal } from "../signal";
import { Table } from "../table";

/** One varied value. */
export interface Axis {
  name: string;
  labels: string[];
  /** Ascending. Absent if the values are not all numbers. */
  numbers: number[] | undefined;
  /** The label under the cursor. */
  chosen: Signal<string>;
}

/** The rows of a plane through the grid, by place up and then across; -1 where the sweep has none. */
export interface Slice {
  across: Axis;
  up: Axis | undefined;
  rows: Int32Array[];
}

export const placeOf = (axis: Axis | undefined): number => axis?.labels.indexOf(axis.chosen.value) ?? 0;

/** Moves the cursor along an axis, stopping at its ends. */
export function choose(axis: Axis | undefined, place: number): void {
  if (axis) axis.chosen.value = axis.labels[Math.min(Math.max(Math.round(place), 0), axis.labels.length - 1)] ?? "";
}

/** A place across a slice, and one up it. */
export type Cell = [across: number, up: number];

/** What a plot of a slice needs of its page. */
export interface Sheet {
  slice: Slice;
  /** The result, laid out as the slice is. */
  values: number[][];
  /** The highest cell and the lowest. */
  marks: { cell: Cell; glyph: string }[];
  /** `isFresh` is false for the rest of a drag. */
  press: (cell: Cell, isFresh: boolean) => void;
  hover: (cell: Cell) => void;
  /** It aborts when the plot is to go. */
  until: AbortSignal;
}

export class Grid {
  readonly table: Table;
  readonly axes: Axis[];

  constructor(data: SweepData) {
    this.table = new Table(data.table);
    this.axes = data.axes.map(({ name, numeric }) => {
      const labels = this.table.columns.get(name)?.texts ?? [];
      return { name, labels, numbers: numeric ? labels.map(Number) : undefined, chosen: new Signal(labels[0] ?? "") };
    });
  }

  /** Moves the cursor to a row, along every axis. */
  goTo(row: number): void {
    for (const axis of this.axes) choose(axis, this.table.number(axis.name, row));
  }

  /** The other axes stay at their chosen values. */
  slice(across: Axis, up: Axis | undefined): Slice {
    const fixed = this.axes
      .filter((axis) => axis !== across && axis !== up)
      .map((axis) => [axis.name, placeOf(axis)] as const);
    const rows = (up?.labels ?? [""]).map(() => new Int32Array(across.labels.length).fill(-1));
    for (let row = 0; row < this.table.rows; row++) {
      const line = rows[up ? this.table.number(up.name, row) : 0];
      if (line && fixed.every(([name, place]) => this.table.number(name, row) === place))
        line[this.table.number(across.name, row)] = row;
    }
    return { across, up, rows };
  }
}
