import { BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import { type LayerData, unpack } from "../data";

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

export function geometriesOf(layer: LayerData): { faces: BufferGeometry; edges: BufferGeometry } {
  const corners = new Float32BufferAttribute(unpack(layer.corners), 3);
  const normals = new Float32BufferAttribute(corners.count * 3, 3);
  const cornerAt = (index: number) => new Vector3().fromBufferAttribute(corners, index);
  const triangles: number[] = [];
  const lines: Edge[] = [];
  let first = 0;
  for (const size of unpack(layer.sizes)) {
    // Summed over the whole fan, since a map's face may have corners in a line.
    const normal = new Vector3();
    const apex = cornerAt(first);
    for (let i = first + 2; i < first + size; i++) {
      triangles.push(first, i - 1, i);
      normal.add(new Vector3().crossVectors(cornerAt(i - 1).sub(apex), cornerAt(i).sub(apex)));
    }
    normal.normalize();
    for (let i = 0; i < size; i++) {
      normals.setXYZ(first + i, normal.x, normal.y, normal.z);
      lines.push([first + i, first + ((i + 1) % size)]);
    }
    first += size;
  }
  const outline = layer.kind === "brush" ? lines : withoutSeams(lines, corners, normals);
  const indexed = (index: number[]) => new BufferGeometry().setAttribute("position", corners).setIndex(index);
  return { faces: indexed(triangles).setAttribute("normal", normals), edges: indexed(outline.flat()) };
}
