import { type RunData, unpack } from "../data";
import { Signal } from "../signal";
import { Table } from "../table";

export type Point = [x: number, y: number, z: number];

const coordinates = ["x", "y", "z"];

export class Run {
  readonly label: string;
  readonly colour: string;
  readonly table: Table;
  readonly scale: number;
  readonly world: number | null;
  readonly hasPath: boolean;
  /** The rows in which each event happens. */
  readonly events = new Map<string, number[]>();
  readonly shown = new Signal(true);
  private readonly bodies: number[];
  private readonly bodyOfRow: ArrayLike<number>;

  constructor(data: RunData) {
    this.label = data.label;
    this.colour = data.colour;
    this.table = new Table(data.table);
    this.scale = data.scale;
    this.world = data.world;
    this.hasPath = coordinates.some((name) => this.table.columns.has(name));
    this.bodies = Array.from(unpack(data.bodies), (length) => length * data.scale);
    this.bodyOfRow = unpack(data.body);
    for (let row = 0; row < this.table.rows; row++) {
      const names = this.table.columns.get("events")?.text(row);
      for (const name of names ? names.split("|") : []) {
        if (!this.events.has(name)) this.events.set(name, []);
        this.events.get(name)?.push(row);
      }
    }
  }

  /** In the scene's units. A coordinate that the trace lacks is 0. */
  position(row: number): Point {
    return coordinates.map((name) => this.table.number(name, row) * this.scale || 0) as Point;
  }

  /** The player's box about its origin, as mins then maxs. Empty if it is not known. */
  body(row: number): number[] {
    const start = 6 * (this.bodyOfRow[row] ?? this.bodyOfRow[0] ?? 0);
    return this.bodies.slice(start, start + 6);
  }
}
