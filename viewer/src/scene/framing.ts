import { type Box3, Ray, Vector3 } from "three";
import { Shot, type ViewName, waysToEye } from "./cameras";
import type { World } from "./world";

/** A point that no solid should hide. */
export interface Sight {
  point: Vector3;
  /** The world round it, as it is when the point matters. */
  world(): World | undefined;
}

/** What the camera is to show. */
export interface Subject {
  box: Box3;
  /** The first matters most. */
  sights: Sight[];
  /** A height above which all is to be cut away in any case. */
  roof?: number;
  /** How high the eye is for each unit that it is away, if not as for a path. */
  steepness?: number;
}

export interface Framing {
  shot: Shot;
  /** The world is cut away on this side, which is along an axis. */
  side: Vector3;
  /** How far along `side` the cut lies. It is infinite if there is none. */
  cut: number;
  /** The share of the sights that a solid hides even so. */
  hidden: number;
}

/** As many of the items as are worth a sight each, evenly from the first to the last. */
export function spreadOver<Item>(items: Item[]): Item[] {
  const gaps = 24;
  const wanted = new Set(Array.from({ length: gaps + 1 }, (_, i) => Math.round((i * (items.length - 1)) / gaps)));
  return items.filter((_, i) => wanted.has(i));
}

/** How far a box reaches along an axis. */
export const reachAlong = ({ min, max }: Box3, axis: Vector3): number => Math.max(min.dot(axis), max.dot(axis));

/** Cuts the world down to the subject if that uncovers any of it, but never through the subject's own floors. */
function cutFor(shot: Shot, side: Vector3, { box, sights, roof }: Subject): Framing {
  const blocks = sights.map((sight) => {
    const line = shot.lineFrom(sight.point);
    const ray = new Ray(sight.point, line.clone().normalize());
    return sight.world()?.cast(ray, 1, line.length(), "ahead")?.point.dot(side) ?? Infinity;
  });
  const deepest = Math.max(...sights.map(({ point }) => point.dot(side))) + 2;
  const lowest = Math.min(...blocks.filter((block) => block > deepest)) - 1;
  const needed = lowest < Infinity ? Math.min(lowest, reachAlong(box, side)) : Infinity;
  const weights = blocks.map((_, i) => (i === 0 ? Math.ceil(blocks.length / 4) : 1));
  const sum = (parts: number[]) => parts.reduce((a, b) => a + b, 0);
  const hidden = sum(weights.filter((_, i) => (blocks[i] ?? 0) <= deepest)) / sum(weights) || 0;
  return { shot, side, cut: Math.min(needed, side.z === 1 ? (roof ?? Infinity) : Infinity), hidden };
}

/** Of the ways that a view may look at the subject, the one that shows most of it, and then one that needs no cut. */
export function frame(subject: Subject, view: ViewName, reach: number, aspect: number): Framing | undefined {
  let best: Framing | undefined;
  for (const [rank, way] of waysToEye(view, subject.box, subject.steepness).entries()) {
    const side = view === "Side" ? way : new Vector3(0, 0, 1);
    const framing = cutFor(new Shot(way, view !== "Orbit", subject.box, reach, aspect), side, subject);
    const isClear = framing.hidden === 0 && framing.cut === Infinity;
    if (!best || isClear || framing.hidden < best.hidden) best = framing;
    // Only the far side is worth trying for the sake of no cut.
    if (isClear || (rank > 0 && best.hidden === 0)) break;
  }
  return best;
}
