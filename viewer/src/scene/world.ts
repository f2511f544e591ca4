import {
  type Box3,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type Plane,
  type Raycaster,
} from "three";
import type { FaceKind, LayerData, WorldData } from "../data";
import type { Run } from "../runs/run";
import { themeColour } from "../theme";
import { geometriesOf } from "./faces";
import { Mover } from "./mover";
import { SolidMaterial } from "./solid_material";

const opacities: Partial<Record<FaceKind, number>> = { water: 0.3, ladder: 0.5, trigger: 0.05 };

interface Materials {
  fill: MeshBasicMaterial | SolidMaterial;
  outline: LineBasicMaterial;
}

/** The world's faces, less what `cut` takes away. */
export class World extends Group {
  private readonly materials = new Map<FaceKind, Materials>();
  private readonly movers: Mover[];

  constructor(
    data: WorldData,
    private readonly cut: Plane,
    private readonly grid: number,
  ) {
    super();
    this.movers = data.movers.map((mover) => new Mover(mover, this.groupOf(mover.layers)));
    this.add(this.groupOf(data.layers), ...this.movers);
  }

  /** Puts the movers where they are in that row. */
  moveTo(run: Run, row: number): void {
    for (const mover of this.movers) mover.moveTo(run, row);
  }

  /** Widens `bounds` to wherever the run takes the movers. */
  addTravel(run: Run, bounds: Box3): void {
    for (const mover of this.movers) mover.addTravel(run, bounds);
  }

  /** Whether a solid is in the ray's way in that row. The movers are left there. */
  stops(ray: Raycaster, run: Run, row: number): boolean {
    this.moveTo(run, row);
    this.updateMatrixWorld();
    const solids: Object3D[] = [];
    for (const part of this.children) {
      part.traverseVisible((object) => {
        if (object instanceof Mesh && object.material instanceof SolidMaterial) solids.push(object);
      });
    }
    return ray.intersectObjects(solids).length > 0;
  }

  paint(seeThrough: boolean): void {
    for (const [kind, { fill, outline }] of this.materials) {
      outline.color.set(themeColour(fill instanceof SolidMaterial ? "solid-lines" : kind));
      if (fill instanceof SolidMaterial) fill.paint(themeColour, seeThrough);
      else fill.color.copy(outline.color);
    }
  }

  private groupOf(layers: LayerData[]): Group {
    const group = new Group();
    for (const layer of layers) {
      const { faces, edges } = geometriesOf(layer);
      const { fill, outline } = this.materialsOf(layer.kind);
      group.add(new Mesh(faces, fill), new LineSegments(edges, outline));
    }
    return group;
  }

  private materialsOf(kind: FaceKind): Materials {
    const known = this.materials.get(kind);
    if (known) return known;
    const opacity = opacities[kind];
    const fill = opacity
      ? new MeshBasicMaterial({ transparent: true, opacity, side: DoubleSide, depthWrite: false })
      : new SolidMaterial(kind === "brush", this.grid);
    const outline = new LineBasicMaterial({ transparent: true, opacity: 0.55, depthWrite: false });
    fill.clippingPlanes = outline.clippingPlanes = [this.cut];
    this.materials.set(kind, { fill, outline });
    return { fill, outline };
  }
}
