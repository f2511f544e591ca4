import { Box3, Euler, MathUtils, Matrix4, Vector3 } from "three";
import { type ObstaclesData, type StanceData, unpack } from "../data";
import type { Polygons } from "../scene/polygons";

/** A stretch of a vertical line in which the player's origin cannot be. */
export interface Span {
  low: number;
  high: number;
  /** The upward part of the normal at its top. */
  rise: number;
}

/** Something that the program has grown by the player's box, so that only the origin need be held to it. */
export interface Obstacle {
  /** In the world. */
  bounds: Box3;
  thing: number;
  isTrigger: boolean;
  /** Adds those of its spans at x and y that lie within `window`. */
  addSpans(x: number, y: number, window: Span, spans: Span[]): void;
}

const solid = -2;
/** What is kept clear of walls, so that no rounding puts the player in one. Floors need none: the engine adds its own. */
const margin = 0.04;

/** The part of a span that is behind a plane. `height` is how far in front of it the line is at z = 0. */
function behind(span: Span | undefined, height: number, rise: number): Span | undefined {
  if (!span) return undefined;
  const depth = margin * (1 - Math.abs(rise)) - height;
  if (Math.abs(rise) < 1e-7) return depth > 0 ? span : undefined;
  const crossing = depth / rise;
  if (rise > 0)
    return crossing >= span.high ? span : crossing > span.low ? { low: span.low, high: crossing, rise } : undefined;
  return crossing <= span.low ? span : crossing < span.high ? { ...span, low: crossing } : undefined;
}

/** A box, and within it a tree of planes. Both are measured from a placement. */
class Tree implements Obstacle {
  readonly bounds: Box3;
  readonly thing: number;
  readonly isTrigger: boolean;
  private readonly box: Box3;
  private readonly root: number;
  private readonly inward: Matrix4;
  private readonly up: Vector3;

  constructor(
    record: ArrayLike<number>,
    private readonly nodes: ArrayLike<number>,
    placements: Matrix4[],
  ) {
    const [root = solid, placement = 0, thing = -1, isTrigger] = Array.from(record).slice(6);
    const outward = placements[placement] ?? new Matrix4();
    this.box = new Box3(new Vector3().fromArray(record), new Vector3().fromArray(record, 3));
    this.bounds = this.box.clone().applyMatrix4(outward);
    this.inward = outward.clone().invert();
    this.up = new Vector3(0, 0, 1).transformDirection(this.inward);
    [this.root, this.thing, this.isTrigger] = [root, thing, isTrigger === 1];
  }

  addSpans(x: number, y: number, window: Span, spans: Span[]): void {
    const { box, nodes, up } = this;
    const foot = new Vector3(x, y, 0).applyMatrix4(this.inward);
    const descend = (link: number, span: Span | undefined): void => {
      if (!span) return;
      if (link === solid) spans.push(span);
      if (link < 0) return;
      const normal = new Vector3().fromArray(nodes, 6 * link);
      const [height, rise] = [normal.dot(foot) - (nodes[6 * link + 3] ?? 0), normal.dot(up)];
      descend(nodes[6 * link + 4] ?? -1, behind(span, -height, -rise));
      descend(nodes[6 * link + 5] ?? -1, behind(span, height, rise));
    };
    let span: Span | undefined = window;
    for (const axis of ["x", "y", "z"] as const) {
      span = behind(span, foot[axis] - box.max[axis], up[axis]);
      span = behind(span, box.min[axis] - foot[axis], -up[axis]);
    }
    descend(this.root, span);
  }
}

/** What is left of a polygon where `heightOf` is not above 0. */
function clipped(corners: Vector3[], heightOf: (point: Vector3) => number): Vector3[] {
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length] ?? from;
    const [start, end] = [heightOf(from), heightOf(to)];
    const crossing = start > 0 !== end > 0 ? [from.clone().lerp(to, start / (start - end))] : [];
    return start > 0 ? crossing : [from, ...crossing];
  });
}

/** A triangle of terrain, which stops the box wherever the two overlap. */
class Patch implements Obstacle {
  readonly bounds: Box3;
  readonly thing = -1;
  readonly isTrigger = false;

  constructor(
    private readonly corners: Vector3[],
    private readonly body: Box3,
  ) {
    this.bounds = new Box3().setFromPoints(corners);
    this.bounds.min.sub(body.max);
    this.bounds.max.sub(body.min);
  }

  addSpans(x: number, y: number, window: Span, spans: Span[]): void {
    const [low, high] = this.rangeAt(x, y);
    if (!(low < window.high && high > window.low)) return;
    // On a corner or an edge the box is held more level than the triangle lies.
    const step = 1e-3;
    const [alongX, alongY] = [this.rangeAt(x + step, y), this.rangeAt(x, y + step)].map(
      ([, top]) => (top - high) / step,
    );
    spans.push({ low, high, rise: 1 / Math.hypot(1, alongX ?? 0, alongY ?? 0) });
  }

  private rangeAt(x: number, y: number): [low: number, high: number] {
    const { min, max } = this.body;
    let under = this.corners;
    for (const [axis, centre] of [
      ["x", x],
      ["y", y],
    ] as const) {
      under = clipped(under, (point) => point[axis] - centre - max[axis] - margin);
      under = clipped(under, (point) => centre + min[axis] - margin - point[axis]);
    }
    const heights = under.map(({ z }) => z);
    return [Math.min(...heights) - max.z, Math.max(...heights) - min.z];
  }
}

/** The world as a player meets it, standing or ducked. */
export class Stance {
  readonly body: Box3;
  readonly clearance: number;
  private readonly trees: Tree[] = [];

  constructor(
    data: ObstaclesData,
    own: StanceData,
    private readonly terrain: Polygons | undefined,
  ) {
    this.body = new Box3().setFromArray(own.body);
    this.clearance = own.clearance;
    const [nodes, records, poses] = [unpack(data.nodes), unpack(own.obstacles), unpack(data.placements)];
    const placements: Matrix4[] = [];
    for (let at = 0; at < poses.length; at += 6) {
      const [pitch, yaw, roll] = Array.from(poses.subarray(at + 3, at + 6), MathUtils.degToRad);
      const turn = new Matrix4().makeRotationFromEuler(new Euler(roll, pitch, yaw, "ZYX"));
      placements.push(turn.setPosition(new Vector3().fromArray(poses, at)));
    }
    for (let at = 0; at < records.length; at += 10)
      this.trees.push(new Tree(records.subarray(at, at + 10), nodes, placements));
  }

  /** Those that an origin in the region may meet. */
  near(region: Box3): Obstacle[] {
    const { body, terrain } = this;
    const swept = new Box3(region.min.clone().add(body.min), region.max.clone().add(body.max));
    const patches = terrain?.touching(swept).map((face) => new Patch(terrain.cornersOf(face), body));
    return [...this.trees.filter(({ bounds }) => bounds.intersectsBox(region)), ...(patches ?? [])];
  }
}
