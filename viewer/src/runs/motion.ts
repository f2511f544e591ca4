import { type MotionData, unpack } from "../data";
import { nearest } from "../plot";
import type { Table } from "../table";

type Triple = [number, number, number];

export interface Placement {
  origin: Triple;
  /** Pitch, yaw and roll, in degrees. */
  angles: Triple;
  isShown: boolean;
}

const valueAt = (values: ArrayLike<number> | undefined, key: number) => values?.[key] ?? values?.[0] ?? 0;

/** Where one entity of a live map is in each row of a run. */
export class Motion {
  private readonly rows: number[];
  private readonly glides: ArrayLike<number>;
  private readonly channels: ArrayLike<number>[];

  constructor(
    data: MotionData,
    private readonly table: Table,
  ) {
    this.rows = Array.from(unpack(data.rows));
    this.glides = unpack(data.glides);
    this.channels = data.channels.map((channel) => unpack(channel));
  }

  at(row: number): Placement {
    const near = nearest(this.rows, row);
    const key = near > 0 && valueAt(this.rows, near) > row ? near - 1 : near;
    const [from, to] = [this.rows[key], this.rows[key + 1]];
    if (from === undefined || to === undefined || !valueAt(this.glides, key)) return this.past(key, 0);
    const secondsTo = (later: number) => this.table.number("time", later) - this.table.number("time", from);
    return this.past(key, secondsTo(row) / secondsTo(to) || 0);
  }

  /** Those of its key frames, between which it goes straight. */
  *turningPoints(): Iterable<Placement> {
    for (let key = 0; key < this.rows.length; key++) yield this.past(key, 0);
  }

  /** `share` of the way from a key frame to the next. */
  private past(key: number, share: number): Placement {
    const channel = (index: number) => {
      const from = valueAt(this.channels[index], key);
      return from + share * (valueAt(this.channels[index], key + 1) - from);
    };
    return {
      origin: [channel(0), channel(1), channel(2)],
      angles: [channel(3), channel(4), channel(5)],
      isShown: valueAt(this.channels[6], key) === 1,
    };
  }
}
