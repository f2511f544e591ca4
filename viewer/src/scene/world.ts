import {
  type Box3,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Plane,
  type Ray,
  type Vector3,
} from "three";
import type { FaceKind, LayerData, WorldData } from "../data";
import type { Run } from "../runs/run";
import { themeColour } from "../theme";
import { geometriesOf } from "./faces";
import { Mover } from "./mover";
import { Polygons } from "./polygons";
import { SolidMaterial } from "./solid_material";

const opacities: Partial<Record<FaceKind, number>> = { water: 0.3, ladder: 0.5, trigger: 0.05 };

interface Materials {
  fill: MeshBasicMaterial | SolidMaterial;
  outline: LineBasicMaterial;
}

/** Where a ray meets a solid. */
export interface Hit {
  point: Vector3;
  polygons: Polygons;
  face: number;
}

/** The world's faces, less what `cut` takes away. */
export class World extends Group {
  /** With the group that each is drawn in. */
  readonly solids = new Map<Polygons, Group>();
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

  /** The nearest solid along the ray, between two distances, that shows to an eye at one of the ray's ends. */
  cast(ray: Ray, near: number, far: number, eye: "behind" | "ahead"): Hit | undefined {
    this.updateMatrixWorld();
    let hit;
    for (const [polygons, group] of this.solids) {
      if (group.parent instanceof Mover && !group.parent.visible) continue;
      const found = polygons.cast(ray.clone().applyMatrix4(group.matrixWorld.clone().invert()), near, far, eye);
      if (!found) continue;
      far = found.distance;
      hit = { point: ray.at(far, ray.origin.clone()), polygons, face: found.face };
    }
    return hit;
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
      const polygons = new Polygons(layer);
      if (polygons.isSolid) this.solids.set(polygons, group);
      const { faces, edges } = geometriesOf(polygons);
      const { fill, outline } = this.materialsOf(polygons);
      group.add(new Mesh(faces, fill), new LineSegments(edges, outline));
    }
    return group;
  }

  private materialsOf({ kind, hasBacks }: Polygons): Materials {
    const known = this.materials.get(kind);
    if (known) return known;
    const opacity = opacities[kind];
    const fill = opacity
      ? new MeshBasicMaterial({ transparent: true, opacity, side: DoubleSide, depthWrite: false })
      : new SolidMaterial(hasBacks, this.grid);
    const outline = new LineBasicMaterial({ transparent: true, opacity: 0.55, depthWrite: false });
    fill.clippingPlanes = outline.clippingPlanes = [this.cut];
    this.materials.set(kind, { fill, outline });
    return { fill, outline };
  }
}
