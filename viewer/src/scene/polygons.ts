import { Box3, type Ray, Vector3 } from "three";
import { type FaceKind, type LayerData, unpack } from "../data";

/** The faces of a layer. */
export class Polygons {
  readonly kind: FaceKind;
  /** An x, y and z for each corner. */
  readonly corners: Float32Array;
  /** Each face's first corner, and then the end. */
  readonly starts = [0];
  /** Each face's normal, and its distance from the origin. */
  private readonly planes: Float64Array;
  private readonly things: ArrayLike<number>;

  constructor(layer: LayerData) {
    this.kind = layer.kind;
    this.corners = Float32Array.from(unpack(layer.corners));
    this.things = unpack(layer.things ?? "");
    for (const size of unpack(layer.sizes)) this.starts.push((this.starts.at(-1) ?? 0) + size);
    this.planes = new Float64Array(4 * this.count);
    for (let face = 0; face < this.count; face++) {
      const [apex = new Vector3(), ...rest] = this.cornersOf(face);
      const spokes = rest.map((corner) => corner.sub(apex));
      // Summed over the whole fan, since a map's face may have corners in a line.
      const normal = new Vector3();
      spokes.forEach((spoke, i) => normal.add(new Vector3().crossVectors(spokes[i - 1] ?? spoke, spoke)));
      normal.normalize();
      this.planes.set([...normal, normal.dot(apex)], 4 * face);
    }
  }

  get count(): number {
    return this.starts.length - 1;
  }

  get isSolid(): boolean {
    return ["brush", "surface", "terrain"].includes(this.kind);
  }

  /** A compiled map's faces have none, which lets the eye through the nearer walls. */
  get hasBacks(): boolean {
    return this.kind === "brush";
  }

  cornersOf(face: number): Vector3[] {
    const [first = 0, end = 0] = this.starts.slice(face, face + 2);
    return Array.from({ length: end - first }, (_, i) => new Vector3().fromArray(this.corners, 3 * (first + i)));
  }

  normalOf(face: number): Vector3 {
    return new Vector3().fromArray(this.planes, 4 * face);
  }

  /** Its position among a map's things, or -1. */
  thingOf(face: number): number {
    return this.things[face] ?? -1;
  }

  /** The faces whose bounds touch a region. */
  touching(region: Box3): number[] {
    const [bounds, corner] = [new Box3(), new Vector3()];
    const found = [];
    for (let face = 0; face < this.count; face++) {
      bounds.makeEmpty();
      for (let i = this.starts[face] ?? 0; i < (this.starts[face + 1] ?? 0); i++)
        bounds.expandByPoint(corner.fromArray(this.corners, 3 * i));
      if (bounds.intersectsBox(region)) found.push(face);
    }
    return found;
  }

  /** The nearest face along the ray, between two distances, that shows to an eye at one of the ray's ends. */
  cast(ray: Ray, near: number, far: number, eye: "behind" | "ahead"): { face: number; distance: number } | undefined {
    const { planes, hasBacks } = this;
    const { origin, direction } = ray;
    const point = new Vector3();
    let found;
    for (let face = 0; face < planes.length / 4; face++) {
      const [x, y, z] = [planes[4 * face] ?? 0, planes[4 * face + 1] ?? 0, planes[4 * face + 2] ?? 0];
      const closing = x * direction.x + y * direction.y + z * direction.z;
      if (!hasBacks && closing < 0 === (eye === "ahead")) continue;
      const distance = ((planes[4 * face + 3] ?? 0) - x * origin.x - y * origin.y - z * origin.z) / closing;
      if (distance > near && distance < (found?.distance ?? far) && this.holds(face, ray.at(distance, point)))
        found = { face, distance };
    }
    return found;
  }

  /** For a point in the face's plane. */
  private holds(face: number, { x, y, z }: Vector3): boolean {
    const { corners, planes } = this;
    const [first, end] = [3 * (this.starts[face] ?? 0), 3 * (this.starts[face + 1] ?? 0)];
    for (let from = end - 3, to = first; to < end; from = to, to += 3) {
      const ax = (corners[from] ?? 0) - x,
        ay = (corners[from + 1] ?? 0) - y,
        az = (corners[from + 2] ?? 0) - z;
      const bx = (corners[to] ?? 0) - x,
        by = (corners[to + 1] ?? 0) - y,
        bz = (corners[to + 2] ?? 0) - z;
      const turn =
        (planes[4 * face] ?? 0) * (ay * bz - az * by) +
        (planes[4 * face + 1] ?? 0) * (az * bx - ax * bz) +
        (planes[4 * face + 2] ?? 0) * (ax * by - ay * bx);
      if (turn < -1e-6) return false;
    }
    return true;
  }
}
