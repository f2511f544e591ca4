import { type ColumnData, type TableData, unpack } from "./data";
import { shortestFloat, written } from "./format";

export class Column {
  readonly name: string;
  readonly help: string;
  readonly texts: string[] | undefined;
  private readonly values: Float32Array | Float64Array;

  constructor(data: ColumnData) {
    this.name = data.name;
    this.help = data.help;
    this.texts = data.texts;
    this.values = unpack(data.values, data.wide);
  }

  get varies(): boolean {
    return this.values.length > 1;
  }

  number(row: number): number {
    return this.values[this.values.length === 1 && row >= 0 ? 0 : row] ?? NaN;
  }

  /** The cell, with the digits that a trace has. */
  text(row: number): string {
    const value = this.number(row);
    if (Number.isNaN(value)) return "";
    if (this.texts) return this.texts[value] ?? "";
    return this.values instanceof Float32Array ? shortestFloat(value) : written(value);
  }
}

export class Table {
  readonly rows: number;
  readonly columns: Map<string, Column>;

  constructor(data: TableData) {
    this.rows = data.rows;
    this.columns = new Map(data.columns.map((column) => [column.name, new Column(column)]));
  }

  /** NaN where there is no such cell. */
  number(name: string, row: number): number {
    return this.columns.get(name)?.number(row) ?? NaN;
  }
}

/** The columns that any of the tables has, each name once. */
export function allColumns(tables: Table[]): Column[] {
  return [...new Map(tables.flatMap((table) => [...table.columns])).values()];
}

export type Range = [low: number, high: number];

/** Ignores NaN, and is 0 to 0 if there is nothing else. */
export function rangeOf(values: Iterable<number>): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return low <= high ? [low, high] : [0, 0];
}
