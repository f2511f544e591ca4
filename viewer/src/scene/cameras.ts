import { type Box3, MathUtils, MOUSE, OrthographicCamera, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

export const viewNames = ["Orbit", "Top", "Side"] as const;
export type ViewName = (typeof viewNames)[number];

const fieldOfView = 35;
const slope = Math.tan(MathUtils.degToRad(fieldOfView / 2));
/** Room round the subject, as a factor. */
const margin = 1.08;

/** The ways from a box toward the eye that a view may take, the usual one first. It looks across the longer side. */
export function waysToEye(view: ViewName, box: Box3, steepness = 0.6): Vector3[] {
  if (view === "Top") return [new Vector3(0, 0, 1)];
  const { x, y } = box.getSize(new Vector3());
  const turned = (way: Vector3, quarters: number[]) =>
    quarters.map((count) =>
      way.clone().applyAxisAngle(new Vector3(0, 0, 1), ((count + (x >= y ? 0 : 1)) * Math.PI) / 2),
    );
  if (view === "Side") return turned(new Vector3(0, -1, 0), [0, 2]).map((way) => way.round());
  return [...turned(new Vector3(-0.4, -1, steepness), [0, 2, 1, 3]), ...turned(new Vector3(-0.4, -1, 2), [0, 2])];
}

/** Where a camera must be to have all of a box in sight. */
export class Shot {
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly centre: Vector3;
  /** Of a flat view. */
  readonly halfHeight: number;

  /** `reach` is the size of everything that is drawn. */
  constructor(
    readonly way: Vector3,
    readonly isFlat: boolean,
    box: Box3,
    readonly reach: number,
    aspect: number,
  ) {
    const camera = (this.camera = isFlat ? new OrthographicCamera() : new PerspectiveCamera(fieldOfView));
    const direction = way.clone().normalize();
    camera.up.fromArray(direction.z === 1 ? [0, 1, 0] : [0, 0, 1]);
    camera.lookAt(direction.clone().negate());

    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const unturn = camera.quaternion.clone().invert();
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
      new Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1).multiply(half).applyQuaternion(unturn),
    );
    const extent = ({ x, y }: Vector3) => Math.max(Math.abs(x) / aspect, Math.abs(y));
    this.halfHeight = margin * Math.max(...corners.map(extent));
    const distance = isFlat ? reach : Math.max(...corners.map((corner) => (1.03 * extent(corner)) / slope + corner.z));
    this.centre = box.getCenter(new Vector3());
    camera.position.copy(this.centre).addScaledVector(direction, distance);
  }

  /** From a point to the eye. */
  lineFrom(point: Vector3): Vector3 {
    return this.isFlat ? this.way.clone().setLength(this.reach) : this.camera.position.clone().sub(point);
  }
}

/** A camera, and the mouse and touch controls that move it. */
export class Viewpoint {
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly controls: OrbitControls;

  constructor(
    private readonly shot: Shot,
    canvas: HTMLElement,
  ) {
    this.camera = shot.camera;
    this.controls = new OrbitControls(shot.camera, canvas);
    this.controls.target.copy(shot.centre);
    this.controls.zoomToCursor = true;
    if (shot.isFlat) {
      this.controls.enableRotate = false;
      this.controls.mouseButtons.LEFT = MOUSE.PAN;
      this.controls.touches.ONE = TOUCH.PAN;
    }
    this.controls.update();
  }

  centreOn(point: Vector3): void {
    this.camera.position.add(point).sub(this.controls.target);
    this.controls.target.copy(point);
  }

  /** Makes the camera turn and zoom about a place that is as far ahead as `point`. Nothing seems to move. */
  focusOn(point: Vector3): void {
    if (this.shot.isFlat) return;
    const ahead = this.camera.getWorldDirection(new Vector3());
    this.controls.target.copy(this.camera.position).addScaledVector(ahead, Math.max(this.depthOf(point), 16));
  }

  /** How much of the world the canvas's height spans at a point. */
  spanAt(point = this.controls.target): number {
    return 2 * (this.shot.isFlat ? this.shot.halfHeight / this.camera.zoom : slope * this.depthOf(point));
  }

  /** Brings the projection up to date with the canvas's shape and the camera's distance. */
  project(aspect: number): void {
    const { camera } = this;
    const { halfHeight, reach } = this.shot;
    const distance = this.controls.getDistance();
    camera.far = distance + 2 * reach;
    if (camera instanceof PerspectiveCamera) {
      camera.aspect = aspect;
      camera.near = distance / 50;
    } else {
      [camera.bottom, camera.top] = [-halfHeight, halfHeight];
      [camera.left, camera.right] = [-halfHeight * aspect, halfHeight * aspect];
    }
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  private depthOf(point: Vector3): number {
    return point.clone().sub(this.camera.position).dot(this.camera.getWorldDirection(new Vector3()));
  }
}
