import {
  Box3,
  Box3Helper,
  BufferGeometry,
  Group,
  Line,
  LineBasicMaterial,
  type Object3D,
  Plane,
  Scene,
  Vector3,
} from "three";
import type { MapData, ThingData } from "../data";
import { Lengths } from "../format";
import type { Subject } from "../scene/framing";
import { dot, Markers, ring } from "../scene/markers";
import type { Exhibit } from "../scene/stage";
import { World } from "../scene/world";
import { themeColour } from "../theme";

export const startGlyph = "M0-5L5 0 0 5-5 0Z";

/** Kept in sight round an entity. */
const surroundings = 128;

const boundsOf = (thing: ThingData) => new Box3().setFromArray(thing.bounds);

/** A map by itself, with the marks that are made on it. */
export class Model extends Scene implements Exhibit {
  readonly cut = new Plane();
  readonly subject: Subject;
  readonly bounds = new Box3();
  readonly lengths: Lengths;
  readonly world: World;
  private readonly starts: Markers;
  private readonly marks = new Map<string, Group>();
  private readonly ink = new LineBasicMaterial({ transparent: true, depthTest: false });
  private readonly highlight = this.ink.clone();

  constructor(data: MapData) {
    super();
    this.lengths = new Lengths(data.scale);
    this.world = new World(data.world, this.cut, this.lengths.grid);
    const box = new Box3().setFromObject(this.world);
    this.subject = { box, sights: [], roof: data.cut ?? undefined, steepness: 1.2 };
    // An entity may lie outside all that is drawn.
    this.bounds.copy(box);
    for (const thing of data.things) if (thing.role !== "world") this.bounds.union(boundsOf(thing));
    const starts = data.things.filter(({ role }) => role === "start");
    this.starts = new Markers(
      starts.map((thing) => boundsOf(thing).min.toArray()),
      startGlyph,
      10,
    );
    this.add(this.world, this.starts);
  }

  /** Outlines a thing, and returns what the camera should show of it. */
  single(thing: ThingData): Subject {
    const bounds = boundsOf(thing);
    const centre = bounds.getCenter(new Vector3());
    const isPoint = bounds.min.equals(bounds.max);
    this.replace(
      "thing",
      isPoint ? this.markers([centre], ring, 26, this.highlight) : this.outline(bounds, this.highlight),
    );
    if (thing.role === "world") return this.subject;
    const sight = { point: centre.setZ(bounds.max.z + 2), world: () => this.world };
    return { box: bounds.clone().expandByScalar(surroundings), sights: [sight] };
  }

  markPointer(point: Vector3 | undefined): void {
    this.replace("pointer", this.markers(point ? [point] : [], ring, 14, this.ink));
  }

  /** The points that were clicked, and the player's box at the last. */
  markClicks(points: Vector3[], body: Box3 | undefined): void {
    const line = new Line(new BufferGeometry().setFromPoints(points), this.ink);
    this.replace(
      "clicks",
      line,
      this.markers(points, dot, 18, this.ink),
      ...(body ? [this.outline(body, this.ink)] : []),
    );
  }

  update(): undefined {
    return undefined;
  }

  paint(seeThrough: boolean): void {
    this.world.paint(seeThrough);
    this.starts.material.color.set(themeColour("ladder"));
    this.ink.color.set(themeColour("accent"));
    this.highlight.color.set(themeColour("alert"));
  }

  private markers(points: Vector3[], glyph: string, size: number, { color }: LineBasicMaterial): Markers {
    const markers = new Markers(
      points.map((point) => point.toArray()),
      glyph,
      size,
    );
    markers.material.color = color;
    return markers;
  }

  private outline(box: Box3, material: LineBasicMaterial): Object3D {
    return Object.assign(new Box3Helper(box), { material });
  }

  private replace(name: string, ...marks: Object3D[]): void {
    this.marks
      .get(name)
      ?.removeFromParent()
      .traverse((old) => {
        if (old instanceof Line || old instanceof Markers) (old.geometry as BufferGeometry).dispose();
      });
    const group = new Group().add(...marks);
    this.marks.set(name, group);
    this.add(group);
  }
}
