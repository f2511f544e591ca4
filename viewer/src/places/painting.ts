import {
  Box3,
  BufferGeometry,
  Float32BufferAttribute,
  Plane,
  Points,
  PointsMaterial,
  Scene,
  type Vector3,
} from "three";
import { type PlacesData, unpack } from "../data";
import { Ramp } from "../ramp";
import type { Point } from "../runs/run";
import { Markers } from "../scene/markers";
import type { Exhibit } from "../scene/stage";
import { World } from "../scene/world";
import type { Signal } from "../signal";
import { themeColour } from "../theme";

export const leakGlyph = "M-4.5-2.5l2-2 2.5 2.5 2.5-2.5 2 2-2.5 2.5 2.5 2.5-2 2-2.5-2.5-2.5 2.5-2-2 2.5-2.5Z";

/** The world, with a dot for each place in the colour of its time. */
export class Painting extends Scene implements Exhibit {
  readonly cut = new Plane();
  readonly subject = new Box3();
  readonly bounds = new Box3();
  readonly ramp: Ramp;
  /** The side of a square on solids: 64 units, or a metre. */
  readonly grid: number;
  private readonly world: World;
  private readonly dots: Points<BufferGeometry, PointsMaterial>;
  private readonly leaks: number[];
  private readonly crosses: Markers;

  /** The first `shown` places are drawn. */
  constructor(
    data: PlacesData,
    private readonly shown: Signal<number>,
  ) {
    super();
    const origins = new Float32BufferAttribute(unpack(data.origins), 3);
    const times = [...unpack(data.times)];
    this.ramp = new Ramp(data.ramp, [times[0] ?? 0, times.at(-1) ?? 0]);
    this.grid = data.scale === 1 ? 64 : data.scale;
    this.world = new World(data.world, this.cut, this.grid);

    const colours = times.flatMap((time) => this.ramp.colour(time).map((part) => part / 255));
    this.dots = new Points(
      new BufferGeometry()
        .setAttribute("position", origins)
        .setAttribute("color", new Float32BufferAttribute(colours, 3)),
      new PointsMaterial({ vertexColors: true, size: 5, sizeAttenuation: false, clippingPlanes: [this.cut] }),
    );
    this.leaks = [...unpack(data.leaks)];
    const originOf = (place: number): Point => [origins.getX(place), origins.getY(place), origins.getZ(place)];
    this.crosses = new Markers(this.leaks.map(originOf), leakGlyph, 12);
    this.add(this.world, this.dots, this.crosses);
    this.subject.setFromObject(this.dots).expandByScalar(8);
    this.bounds.setFromObject(this).union(this.subject);
  }

  get reach(): number {
    return this.bounds.min.distanceTo(this.bounds.max);
  }

  /** Whatever is above the highest place may be a roof. */
  isHidden(towardEye: Vector3): boolean {
    return towardEye.z > 0 && this.bounds.max.z > this.subject.max.z;
  }

  update(): undefined {
    const count = this.shown.value;
    this.dots.geometry.setDrawRange(0, count);
    this.crosses.geometry.setDrawRange(0, this.leaks.filter((place) => place < count).length);
    return undefined;
  }

  paint(seeThrough: boolean): void {
    this.world.paint(seeThrough);
    this.crosses.material.color.set(themeColour("ink"));
  }
}
