import { Box3, Group, MathUtils, type Object3D, Vector3 } from "three";
import type { MoverData } from "../data";
import type { Placement } from "../runs/motion";
import type { Run } from "../runs/run";

/** An entity of a live map, which each run moves in its own way. */
export class Mover extends Group {
  /** About its origin, unturned. */
  private readonly extent = new Box3();
  private readonly home: Placement;

  /** `faces` lie where the file has them. */
  constructor(
    private readonly data: MoverData,
    faces: Object3D,
  ) {
    super();
    this.home = { origin: data.origin, angles: [0, 0, 0], isShown: true };
    faces.position.fromArray(data.origin).negate();
    this.extent.setFromObject(faces);
    this.add(faces);
    this.place(this.home);
  }

  moveTo(run: Run, row: number): void {
    this.place(run.motions.get(this.data.entity)?.at(row) ?? this.home);
  }

  /** Widens `bounds` to all that it can reach in the run. */
  addTravel(run: Run, bounds: Box3): void {
    const { min, max } = this.extent;
    const radius = min.clone().negate().max(max).length();
    const turned = new Box3().expandByPoint(new Vector3()).expandByScalar(radius);
    const [reach, offset] = [new Box3(), new Vector3()];
    for (const { origin, angles } of run.motions.get(this.data.entity)?.turningPoints() ?? [])
      bounds.union(reach.copy(angles.some(Boolean) ? turned : this.extent).translate(offset.fromArray(origin)));
  }

  private place({ origin, angles: [pitch, yaw, roll], isShown }: Placement): void {
    this.visible = isShown;
    this.position.fromArray(origin);
    this.rotation.set(MathUtils.degToRad(roll), MathUtils.degToRad(pitch), MathUtils.degToRad(yaw), "ZYX");
  }
}
