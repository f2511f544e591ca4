import { type Box3, MathUtils, MOUSE, OrthographicCamera, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

export const viewNames = ["Orbit", "Top", "Side"] as const;
export type ViewName = (typeof viewNames)[number];

const fieldOfView = 35;
/** Room round the path, as a factor, which also keeps it clear of the controls. */
const margin = 1.22;

/** From the path toward the eye. The side view looks across the path's longer way. */
export function towardEye(view: ViewName, path: Box3): Vector3 {
  const { x, y } = path.getSize(new Vector3());
  if (view === "Top") return new Vector3(0, 0, 1);
  if (view === "Side") return x >= y ? new Vector3(0, -1, 0) : new Vector3(1, 0, 0);
  return x >= y ? new Vector3(-0.4, -1, 0.6) : new Vector3(1, -0.4, 0.6);
}

/** A camera that starts with the whole path in sight, and the mouse and touch controls that move it. */
export class Viewpoint {
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly controls: OrbitControls;
  private readonly halfHeight: number;

  /** `reach` is the size of everything that is drawn. */
  constructor(
    eye: Vector3,
    flat: boolean,
    path: Box3,
    private readonly reach: number,
    canvas: HTMLElement,
  ) {
    const camera = flat ? new OrthographicCamera() : new PerspectiveCamera(fieldOfView);
    const direction = eye.clone().normalize();
    camera.up.fromArray(direction.z === 1 ? [0, 1, 0] : [0, 0, 1]);
    camera.lookAt(direction.clone().negate());

    const aspect = canvas.clientWidth / canvas.clientHeight;
    const slope = Math.tan(MathUtils.degToRad(fieldOfView / 2));
    const half = path.getSize(new Vector3()).multiplyScalar(0.5);
    const unturn = camera.quaternion.clone().invert();
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
      new Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1).multiply(half).applyQuaternion(unturn),
    );
    const extent = ({ x, y }: Vector3) => Math.max(Math.abs(x) / aspect, Math.abs(y));
    this.halfHeight = margin * Math.max(...corners.map(extent));
    const distance = flat ? reach : Math.max(...corners.map((corner) => extent(corner) / slope + corner.z));

    const centre = path.getCenter(new Vector3());
    camera.position.copy(centre).addScaledVector(direction, distance);
    this.camera = camera;
    this.controls = new OrbitControls(camera, canvas);
    this.controls.target.copy(centre);
    this.controls.zoomToCursor = true;
    if (flat) {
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

  /** Brings the projection up to date with the canvas's shape and the camera's distance. */
  project(aspect: number): void {
    const { camera, halfHeight } = this;
    const distance = this.controls.getDistance();
    camera.far = distance + 2 * this.reach;
    if (camera instanceof PerspectiveCamera) {
      camera.aspect = aspect;
      camera.near = distance / 50;
    } else {
      [camera.bottom, camera.top] = [-halfHeight, halfHeight];
      [camera.left, camera.right] = [-halfHeight * aspect, halfHeight * aspect];
    }
    camera.updateProjectionMatrix();
  }
}
