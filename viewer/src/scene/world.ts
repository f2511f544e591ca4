import { DoubleSide, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial, type Plane } from "three";
import type { FaceKind, LayerData } from "../data";
import { themeColour } from "../theme";
import { geometriesOf } from "./faces";
import { SolidMaterial } from "./solid_material";

const opacities: Partial<Record<FaceKind, number>> = { water: 0.3, ladder: 0.5, trigger: 0.05 };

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
      this.add(mesh, new LineSegments(edges, outline));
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
