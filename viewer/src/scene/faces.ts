import { BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import type { Polygons } from "./polygons";

type Edge = [from: number, to: number];

/** The cosine of the angle below which two faces count as one. */
const flatEnough = 0.97;

/** A compiler cuts a map's faces into pieces, and those cuts are no part of its shape. */
function withoutSeams(edges: Edge[], corners: Float32BufferAttribute, normals: Float32BufferAttribute): Edge[] {
  const placeOf = (corner: number) => corners.array.subarray(3 * corner, 3 * corner + 3).join();
  const normalAt = (corner: number) => new Vector3().fromBufferAttribute(normals, corner);
  const places = Array.from({ length: corners.count }, (_, corner) => placeOf(corner));
  const keyOf = (from: number, to: number) => [places[from], places[to]].join();
  const starts = new Map(edges.map(([from, to]) => [keyOf(from, to), from]));
  return edges.filter(([from, to]) => {
    const neighbour = starts.get(keyOf(to, from));
    return neighbour === undefined || normalAt(from).dot(normalAt(neighbour)) < flatEnough;
  });
}

export function geometriesOf(polygons: Polygons): { faces: BufferGeometry; edges: BufferGeometry } {
  const corners = new Float32BufferAttribute(polygons.corners, 3);
  const normals = new Float32BufferAttribute(corners.count * 3, 3);
  const triangles: number[] = [];
  const lines: Edge[] = [];
  for (let face = 0; face < polygons.count; face++) {
    const [first = 0, end = 0] = polygons.starts.slice(face, face + 2);
    const { x, y, z } = polygons.normalOf(face);
    for (let i = first; i < end; i++) {
      if (i >= first + 2) triangles.push(first, i - 1, i);
      normals.setXYZ(i, x, y, z);
      lines.push([i, i + 1 < end ? i + 1 : first]);
    }
  }
  const outline = polygons.hasBacks ? lines : withoutSeams(lines, corners, normals);
  const indexed = (index: number[]) => new BufferGeometry().setAttribute("position", corners).setIndex(index);
  return { faces: indexed(triangles).setAttribute("normal", normals), edges: indexed(outline.flat()) };
}
