import { type Extreme, farthest } from "../extremes";
import { nearest } from "../plot";
import { Signal } from "../signal";
import type { Range } from "../table";
import type { Run } from "./run";

/** Times that differ only by being kept in 32 bits, or added up frame by frame, are one moment. */
const rounding = (time: number) => 1e-4 + 1e-7 * Math.abs(time);

/** Every moment at which some run has a row, in order, and the one cursor that moves along them. */
export class Timeline {
  readonly times: number[] = [];
  readonly cursor = new Signal(0);
  readonly whole: Range;
  /** The part that the charts show. */
  readonly window: Signal<Range>;
  /** For each run, its latest row at each moment; -1 before its first. */
  private readonly rows: Map<Run, number[]>;
  private readonly eventRows: Map<Run, Set<number>>;

  constructor(runs: Run[], axis: string) {
    const walkers = runs.map((run) => ({ run, row: -1, rows: [] as number[] }));
    for (;;) {
      const next = walkers.map(({ run, row }) =>
        row + 1 < run.table.rows ? run.table.number(axis, row + 1) : Infinity,
      );
      const time = Math.min(...next);
      if (!Number.isFinite(time)) break;
      this.times.push(time);
      walkers.forEach((walker, i) => {
        if ((next[i] ?? Infinity) - time <= rounding(time)) walker.row++;
        walker.rows.push(walker.row);
      });
    }
    this.rows = new Map(walkers.map(({ run, rows }) => [run, rows]));
    this.eventRows = new Map(runs.map((run) => [run, new Set([...run.events.values()].flat())]));
    const [start = 0, end = 0] = [this.times[0], this.times.at(-1)];
    this.whole = [start, end > start ? end : start + 1];
    this.window = new Signal(this.whole);
    this.cursor.watch(() => {
      const [low, high] = this.window.value;
      if (this.time < low || this.time > high) this.zoom(1);
    });
  }

  get time(): number {
    return this.times[this.cursor.value] ?? 0;
  }

  get last(): number {
    return this.times.length - 1;
  }

  rowOf(run: Run, moment = this.cursor.value): number {
    return this.rows.get(run)?.[moment] ?? -1;
  }

  hasRowAt(run: Run, moment: number): boolean {
    return this.rowOf(run, moment) !== this.rowOf(run, moment - 1);
  }

  seek(time: number): void {
    this.cursor.value = nearest(this.times, time);
  }

  /** Moves to where a column goes farthest one way, in any run on show. */
  seekExtreme(name: string, extreme: Extreme): void {
    const runs = [...this.rows.keys()].filter((run) => run.shown.value);
    const { sign } = extreme;
    const valueAt = (moment: number) => {
      const own = runs.filter((run) => this.hasRowAt(run, moment));
      const values = own.map((run) => sign * run.table.number(name, this.rowOf(run, moment)));
      return sign * Math.max(...values.filter((value) => !Number.isNaN(value)));
    };
    this.cursor.value = farthest(this.times.keys(), valueAt, extreme)?.item ?? this.cursor.value;
  }

  /** Moves to the next row of any run on show. */
  step(direction: 1 | -1): void {
    this.moveTo(direction, () => true);
  }

  skipToEvent(direction: 1 | -1): void {
    this.moveTo(direction, (run, row) => this.eventRows.get(run)?.has(row) ?? false);
  }

  /** Narrows the window by `factor` and centres it on the cursor. */
  zoom(factor: number): void {
    const [start, end] = this.whole;
    const [low, high] = this.window.value;
    const width = Math.min(Math.max((high - low) / factor, (end - start) / this.times.length), end - start);
    const from = Math.max(start, Math.min(this.time - width / 2, end - width));
    this.window.value = [from, from + width];
  }

  private moveTo(direction: 1 | -1, wanted: (run: Run, row: number) => boolean): void {
    const runs = [...this.rows.keys()].filter((run) => run.shown.value);
    for (let moment = this.cursor.value + direction; moment >= 0 && moment <= this.last; moment += direction) {
      if (runs.some((run) => this.hasRowAt(run, moment) && wanted(run, this.rowOf(run, moment)))) {
        this.cursor.value = moment;
        return;
      }
    }
  }
}
