import {
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Plane,
  Vector3,
} from "three";
import { type FaceKind, type LayerData, unpack } from "../data";
import { themeColour } from "../theme";
import { SolidMaterial } from "./solid_material";

const opacities: Partial<Record<FaceKind, number>> = { water: 0.3, ladder: 0.5, trigger: 0.1 };

function geometriesOf(layer: LayerData): { faces: BufferGeometry; edges: BufferGeometry } {
  const corners = new Float32BufferAttribute(unpack(layer.corners), 3);
  const normals = new Float32BufferAttribute(corners.count * 3, 3);
  const cornerAt = (index: number) => new Vector3().fromBufferAttribute(corners, index);
  const triangles: number[] = [];
  const lines: number[] = [];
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
      lines.push(first + i, first + ((i + 1) % size));
    }
    first += size;
  }
  const indexed = (index: number[]) => new BufferGeometry().setAttribute("position", corners).setIndex(index);
  return { faces: indexed(triangles).setAttribute("normal", normals), edges: indexed(lines) };
}

/** The world's faces, less what `cut` takes away. */
export class World extends Group {
  readonly solids: Mesh[] = [];
  private readonly painters: ((seeThrough: boolean) => void)[] = [];

  constructor(layers: LayerData[], cut: Plane, grid: number) {
    super();
    for (const layer of layers) {
      const { kind } = layer;
      const { faces, edges } = geometriesOf(layer);
      const opacity = opacities[kind];
      const fill = opacity
        ? new MeshBasicMaterial({ transparent: true, opacity, side: DoubleSide, depthWrite: false })
        : new SolidMaterial(kind === "brush", grid);
      const outline = new LineBasicMaterial({ transparent: true, opacity: 0.55, depthWrite: false });
      fill.clippingPlanes = outline.clippingPlanes = [cut];
      const mesh = new Mesh(faces, fill);
      this.add(mesh);
      // A compiler's cuts between faces are no part of the map's shape.
      if (kind !== "surface") this.add(new LineSegments(edges, outline));
      if (!opacity) this.solids.push(mesh);
      this.painters.push((seeThrough) => {
        outline.color.set(themeColour(opacity ? kind : "solid-lines"));
        if (fill instanceof SolidMaterial) fill.paint(themeColour, seeThrough);
        else fill.color.copy(outline.color);
      });
    }
  }

  paint(seeThrough: boolean): void {
    for (const painter of this.painters) painter(seeThrough);
  }
}
