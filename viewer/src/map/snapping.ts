import { Line3, Vector3 } from "three";
import type { Hit } from "../scene/world";

const axes = ["x", "y", "z"] as const;
const longestAxis = (vector: Vector3) => axes.reduce((a, b) => (Math.abs(vector[b]) > Math.abs(vector[a]) ? b : a));

function nearestTo<Item>(items: Item[], distanceOf: (item: Item) => number, within: number): Item | undefined {
  return items.filter((item) => distanceOf(item) <= within).sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}

/**
 * The point that was meant: a corner or an edge of the face if one is within `reach`, and in whole units as far as the
 * face allows. So a gap measures what it was built as.
 */
export function snapped({ point, polygons, face }: Hit, reach: number): Vector3 {
  // Rounding moves a point by less than this, and so cannot take it off the face.
  const within = Math.max(reach, 1);
  const corners = polygons.cornersOf(face);
  const corner = nearestTo(corners, (other) => other.distanceTo(point), within);
  if (corner) return corner;

  const edges = corners.map((from, i) => new Line3(from, corners[(i + 1) % corners.length]));
  const footOn = (edge: Line3) => edge.closestPointToPoint(point, true, new Vector3());
  const edge = nearestTo(edges, (other) => footOn(other).distanceTo(point), within);
  if (edge) {
    const [foot, along] = [footOn(edge), edge.delta(new Vector3())];
    const axis = longestAxis(along);
    return foot.addScaledVector(along, (Math.round(foot[axis]) - foot[axis]) / along[axis]);
  }

  const normal = polygons.normalOf(face);
  const axis = longestAxis(normal);
  const whole = point.clone().round();
  whole[axis] += point.clone().sub(whole).dot(normal) / normal[axis];
  return whole;
}
