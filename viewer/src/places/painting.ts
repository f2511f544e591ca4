import { Box3, BufferGeometry, Float32BufferAttribute, Plane, Points, PointsMaterial, Scene, Vector3 } from "three";
import { type PlacesData, unpack } from "../data";
import { Lengths } from "../format";
import { Ramp } from "../ramp";
import type { Point } from "../runs/run";
import { spreadOver, type Subject } from "../scene/framing";
import { Markers } from "../scene/markers";
import type { Exhibit } from "../scene/stage";
import { World } from "../scene/world";
import type { Signal } from "../signal";
import { themeColour } from "../theme";

/** The world, with a dot for each place in the colour of its time. */
export class Painting extends Scene implements Exhibit {
  readonly cut = new Plane();
  readonly subject: Subject;
  readonly bounds = new Box3();
  readonly ramp: Ramp;
  readonly lengths: Lengths;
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
    this.lengths = new Lengths(data.scale);
    this.world = new World(data.world, this.cut, this.lengths.grid);

    const colours = times.flatMap((time) => this.ramp.colour(time).map((part) => part / 255));
    this.dots = new Points(
      new BufferGeometry()
        .setAttribute("position", origins)
        .setAttribute("color", new Float32BufferAttribute(colours, 3)),
      new PointsMaterial({ vertexColors: true, size: 5, sizeAttenuation: false, clippingPlanes: [this.cut] }),
    );
    this.leaks = [...unpack(data.leaks)];
    const originOf = (place: number): Point => [origins.getX(place), origins.getY(place), origins.getZ(place)];
    this.crosses = new Markers(this.leaks.map(originOf), data.leakGlyph, 12);
    this.add(this.world, this.dots, this.crosses);
    const box = new Box3().setFromObject(this.dots).expandByScalar(8);
    const sights = spreadOver([...times.keys()]).map((place) => ({
      point: new Vector3(...originOf(place)),
      world: () => this.world,
    }));
    this.subject = { box, sights };
    this.bounds.setFromObject(this).union(box);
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
