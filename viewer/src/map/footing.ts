import { Box3, Vector3 } from "three";
import type { MapData } from "../data";
import { Lengths } from "../format";
import type { Polygons } from "../scene/polygons";
import { type Obstacle, type Span, Stance } from "./obstacles";

/** Where a player who is put on a surface comes to rest. */
export interface Footing {
  feet: Vector3;
  /** The player's box there. */
  body: Box3;
  isDucked: boolean;
  /** Whether what holds the box up is level enough to stand on. */
  stands: boolean;
  /** Whether that is something above the surface, such as a clip brush over stairs. */
  isAbove: boolean;
  /** The things whose triggers the box is in; -1 for one that is no thing's. */
  triggers: number[];
}

/** The upward part of the normal of a surface that is as good as a wall. */
const wallRise = 0.2;
/** A map's hulls lie this near to its faces. */
const slack = 2;
/** How far above a surface the player may be held and still count as there: a stair, and the ramp over it. */
const mostLift = 36;

/** On the brink between two kinds of floor the engine's own margins decide, so a footing must be alike this far round. */
const brinks = [
  [-0.2, -0.2],
  [-0.2, 0.2],
  [0.2, -0.2],
  [0.2, 0.2],
] as const;

/** The steps aside, nearest first, that leave the player's box at a point. Half units find the middle of a tight gap. */
function stepsAside(halfWidth: number): [x: number, y: number][] {
  const most = Math.ceil(halfWidth) + 1;
  const steps = Array.from({ length: 4 * most + 1 }, (_, i) => i / 2 - most);
  const cost = ([x, y]: [number, number]) => Math.hypot(x, y) + (x % 1 || y % 1 ? 1 : 0);
  return steps.flatMap((x) => steps.map((y): [number, number] => [x, y])).sort((a, b) => cost(a) - cost(b));
}

function spansAt(x: number, y: number, window: Span, obstacles: Obstacle[]): Span[] {
  const spans: Span[] = [];
  for (const obstacle of obstacles) {
    const { min, max } = obstacle.bounds;
    if (x > min.x - 1 && x < max.x + 1 && y > min.y - 1 && y < max.y + 1) obstacle.addSpans(x, y, window, spans);
  }
  return spans;
}

/** The lowest span that has `room` above it. */
function lowestFloor(spans: Span[], room: number): Span | undefined {
  let floor: Span | undefined;
  for (const span of spans.sort((a, b) => a.low - b.low)) {
    if (floor && span.low > floor.high + room) break;
    const gain = span.high - (floor?.high ?? -Infinity);
    if (gain > 1e-3 || (gain > -1e-3 && span.rise > (floor?.rise ?? 0))) floor = span;
  }
  return floor;
}

/** Stands the player on the surfaces of a map. */
export class Footings {
  private readonly stances: { stance: Stance; steps: [number, number][] }[];

  constructor(
    private readonly data: MapData,
    terrain: Polygons | undefined,
  ) {
    const { obstacles } = data;
    this.stances = (
      obstacles ? [obstacles.standing, obstacles.ducked].map((own) => new Stance(obstacles, own, terrain)) : []
    ).map((stance) => ({ stance, steps: stepsAside(stance.body.max.x) }));
  }

  /** The nearest to a point of a surface: on that surface if it can be, and standing if there is room. */
  at(point: Vector3, normal: Vector3): Footing | undefined {
    if (normal.z < wallRise) return undefined;
    let best: Footing | undefined;
    for (const footing of this.allAt(point, normal)) {
      const slidesOffFloor = !footing.stands && normal.z >= this.data.leastFloorRise;
      if (!footing.isAbove && !slidesOffFloor) return footing;
      if (!best || (footing.stands && !best.stands)) best = footing;
    }
    return best;
  }

  /** What `--set` needs to put the player there. */
  settingsFor({ feet, isDucked }: Footing): string[] {
    const lengths = new Lengths(this.data.scale);
    // A floor's height must not round down into it, nor up for a float's last bit.
    const upward = (steps: number) => Math.ceil(steps - 0.05);
    const setting = `player.feet=[${lengths.number(feet.x)},${lengths.number(feet.y)},${lengths.number(feet.z, upward)}]`;
    return isDucked ? [setting, "player.ducked=true"] : [setting];
  }

  private *allAt(point: Vector3, normal: Vector3): Iterable<Footing> {
    for (const [rank, { stance, steps }] of this.stances.entries()) {
      const { body, clearance } = stance;
      const base = point
        .clone()
        .round()
        .setZ(point.z - body.min.z);
      // On a slope the box rests on its uphill corner, which may be a whole width from the point.
      const onSlope = base.z + (2 * body.max.x * (Math.abs(normal.x) + Math.abs(normal.y))) / normal.z + slack;
      const [low, high] = [base.z - slack, onSlope + mostLift];
      const reach = body.max.x + 3;
      const region = new Box3(
        new Vector3(base.x - reach, base.y - reach, low),
        new Vector3(base.x + reach, base.y + reach, high + 1),
      );
      const near = stance.near(region);
      const solids = near.filter(({ isTrigger }) => !isTrigger);
      const floorAt = (x: number, y: number) =>
        lowestFloor(spansAt(x, y, { low, high: high + 1, rise: 0 }, solids), clearance + 0.02);
      const isLevel = ({ rise }: Span) => rise >= this.data.leastFloorRise;
      for (const [across, along] of steps) {
        const [x, y] = [base.x + across, base.y + along];
        const floor = floorAt(x, y);
        if (!floor || floor.high > high) continue;
        const isAlike = (other: Span | undefined) =>
          other && isLevel(other) === isLevel(floor) && Math.abs(other.high - floor.high) < slack;
        if (!brinks.every(([dx, dy]) => isAlike(floorAt(x + dx, y + dy)))) continue;
        const origin = new Vector3(x, y, floor.high + clearance);
        const here = { low: origin.z - 1e-3, high: origin.z + 1e-3, rise: 0 };
        const touched = near.filter((other) => other.isTrigger && spansAt(x, y, here, [other]).length > 0);
        yield {
          feet: new Vector3(x, y, floor.high + body.min.z),
          body: body.clone().translate(origin),
          isDucked: rank > 0,
          stands: isLevel(floor),
          isAbove: floor.high > onSlope,
          triggers: [...new Set(touched.map(({ thing }) => thing))],
        };
      }
    }
  }
}
