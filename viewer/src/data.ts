// What the program puts in the page. src/view/page writes it.

/** Little-endian floats in base64, 32-bit unless the column says otherwise. */
export type Packed = string;

export interface ColumnData {
  name: string;
  help: string;
  wide: boolean;
  /** A text column's values are positions in this list. */
  texts?: string[];
  /** A single value stands for every row. NaN is an empty cell. */
  values: Packed;
}

export interface TableData {
  rows: number;
  columns: ColumnData[];
}

/** The key frames of one entity of a live map. In `glides` and `channels`, a single value stands for them all. */
export interface MotionData {
  entity: number;
  /** Rows of the run's table, from 0. */
  rows: Packed;
  /** 1 where it goes on to the next key frame at an even rate in time, and 0 where it waits. */
  glides: Packed;
  /** Its origin's x, y and z; its pitch, yaw and roll; and 1 while it is shown. */
  channels: Packed[];
}

export interface RunData {
  label: string;
  colour: string;
  table: TableData;
  /** Quake units in one of its lengths. The scene is in Quake units, so that engines can share it. */
  scale: number;
  /** Each box that the player had, as mins then maxs, and which of them in each row. */
  bodies: Packed;
  body: Packed;
  /** The rows that it leaps to, whether or not it has a column of events. */
  teleports: Packed;
  world: number | null;
  /** Any other entity stays where the file has it. */
  motions: MotionData[];
}

export type FaceKind = "brush" | "surface" | "terrain" | "water" | "ladder" | "trigger";

/** Convex polygons of one kind. A compiled map's `surface` and `terrain` have only a front. */
export interface LayerData {
  kind: FaceKind;
  corners: Packed;
  sizes: Packed;
  /** In a map by itself, the position of each face's owner among the things, or -1. */
  things?: Packed;
}

/** An entity that some run moves or hides. Its faces lie where the file has them, about `origin`. */
export interface MoverData {
  entity: number;
  origin: [x: number, y: number, z: number];
  layers: LayerData[];
}

export interface WorldData {
  layers: LayerData[];
  movers: MoverData[];
}

export interface Difference {
  text: string;
  at: number;
  run: number;
  /** Where its rows of the first run and of that one lie. Null is a row that is missing. */
  quoted: [number | null, number | null];
}

interface PageData {
  title: string;
  facts: string;
  notes: string[];
  plots: string[];
  /** Colours from the lowest value to the highest. */
  ramp: string[];
}

export interface RunsData extends PageData {
  kind: "runs";
  /** The column that the runs are overlaid by. */
  axis: "time" | "frame";
  runs: RunData[];
  worlds: WorldData[];
  /** For each event that occurs, an SVG path within 6 of the origin. */
  glyphs: { event: string; path: string }[];
  units: Record<string, string>;
  differences: Difference[];
}

export interface SweepData extends PageData {
  kind: "sweep";
  table: TableData;
  /** The table's first columns, which are text columns that list their values in order. */
  axes: { name: string; numeric: boolean }[];
  heatMap: boolean;
  colours: string[];
}

/** What `reach` found, in order of time. */
export interface PlacesData extends PageData {
  kind: "places";
  /** An x, y and z for each, in Quake units. */
  origins: Packed;
  times: Packed;
  /** The positions of those that leak. */
  leaks: Packed;
  leakGlyph: string;
  /** Quake units in one of the engine's lengths. */
  scale: number;
  world: WorldData;
}

/** Mins, then maxs. */
export type BoxData = [number, number, number, number, number, number];

/** An entity of a map, or the shapes of a scenario that have one name. */
export interface ThingData {
  number: number | null;
  classname: string;
  name: string;
  role: string;
  bounds: BoxData;
  keys: [key: string, value: string][];
}

export interface StanceData {
  /** About the player's origin. */
  body: BoxData;
  /** How far above `player.feet` the engine puts the box. */
  clearance: number;
  /** Ten numbers each: bounds, its tree's root, its placement, its thing or -1, and 1 for a trigger. */
  obstacles: Packed;
}

/** Where the player's origin cannot be: src/view/world/obstacles.hpp. */
export interface ObstaclesData {
  /** Six numbers each: a normal, a distance, and the nodes in front and behind. -2 is solid, and no node is below 0. */
  nodes: Packed;
  /** Six numbers each: an origin, and a pitch, a yaw and a roll. */
  placements: Packed;
  standing: StanceData;
  ducked: StanceData;
}

/** A world by itself. Its lengths are in Quake units. */
export interface MapData extends PageData {
  kind: "map";
  /** Quake units in one of the engine's lengths. */
  scale: number;
  world: WorldData;
  /** The height above which there is only a roof. */
  cut: number | null;
  things: ThingData[];
  /** Null if the player does not stand along z. */
  obstacles: ObstaclesData | null;
  /** The upward part of the normal of the steepest floor that can be stood on. */
  leastFloorRise: number;
}

export type AnyData = RunsData | SweepData | PlacesData | MapData;

export function unpack(packed: Packed, wide = false): Float32Array | Float64Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return wide ? new Float64Array(bytes.buffer) : new Float32Array(bytes.buffer);
}
