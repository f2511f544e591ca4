import {
  BoxGeometry,
  ConeGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";
import type { Run } from "../runs/run";
import { dot, Markers } from "./markers";

/** The player at one row: the origin, the box if it is known, and a pointer along the yaw. */
export class Player extends Group {
  private readonly body = new Group();
  private readonly heading: Mesh;

  constructor(private readonly run: Run) {
    super();
    const color = run.colour;
    const cube = new BoxGeometry();
    this.body.add(
      new Mesh(cube, new MeshBasicMaterial({ color, transparent: true, opacity: 0.2, depthWrite: false })),
      new LineSegments(new EdgesGeometry(cube), new LineBasicMaterial({ color, transparent: true, depthTest: false })),
    );
    const pointer = new ConeGeometry(3.5, 12).rotateZ(-Math.PI / 2).translate(30, 0, 0);
    this.heading = new Mesh(pointer, new MeshBasicMaterial({ color }));
    const origin = new Markers([[0, 0, 0]], dot, 20);
    origin.material.color.set(color);
    origin.renderOrder++;
    this.add(this.body, this.heading, origin);
  }

  standAt(row: number): void {
    this.visible = row >= 0;
    this.position.fromArray(this.run.position(row));
    const body = this.run.body(row);
    this.body.visible = body.length > 0;
    if (this.body.visible) {
      const [mins, maxs] = [new Vector3().fromArray(body), new Vector3().fromArray(body, 3)];
      this.body.position.lerpVectors(mins, maxs, 0.5);
      this.body.scale.subVectors(maxs, mins);
    }
    const yaw = this.run.table.number("yaw", row);
    this.heading.visible = this.body.visible && !Number.isNaN(yaw);
    this.heading.position.copy(this.body.position);
    this.heading.rotation.z = MathUtils.degToRad(yaw || 0);
  }
}
