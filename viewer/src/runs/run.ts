import { type RunData, unpack } from "../data";
import { Signal } from "../signal";
import { Table } from "../table";
import { Motion } from "./motion";

export type Point = [x: number, y: number, z: number];

const coordinates = ["x", "y", "z"];

export class Run {
  readonly label: string;
  readonly colour: string;
  readonly table: Table;
  readonly scale: number;
  readonly world: number | null;
  /** By entity. */
  readonly motions: Map<number, Motion>;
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
    this.motions = new Map(data.motions.map((motion) => [motion.entity, new Motion(motion, this.table)]));
    this.hasPath = coordinates.some((name) => this.table.columns.has(name));
    this.bodies = Array.from(unpack(data.bodies), (length) => length * data.scale);
    this.bodyOfRow = unpack(data.body);
    let before: string[] = [];
    for (let row = 0; row < this.table.rows; row++) {
      const text = this.table.columns.get("events")?.text(row);
      const names = text ? text.split("|") : [];
      for (const name of names) {
        // A ride has this in every row, and so many markers would bury its path.
        if (name === "carried" && before.includes(name)) continue;
        if (!this.events.has(name)) this.events.set(name, []);
        this.events.get(name)?.push(row);
      }
      before = names;
    }
    if (data.teleports) this.events.set("teleport", Array.from(unpack(data.teleports)));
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
