import {
  type Box3,
  LinearSRGBColorSpace,
  MathUtils,
  type Plane,
  type Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { Signal } from "../signal";
import { dark, themeColour } from "../theme";
import { towardEye, type ViewName, Viewpoint } from "./cameras";

/** What a stage draws. */
export interface Exhibit extends Scene {
  readonly cut: Plane;
  /** What must be in sight. */
  readonly subject: Box3;
  readonly bounds: Box3;
  /** The size of `bounds`. */
  readonly reach: number;
  /** Whether a solid hides the subject from an eye far off in that direction. */
  isHidden(towardEye: Vector3): boolean;
  /** Brings it up to date, and returns the point to follow. */
  update(): Vector3 | undefined;
  paint(seeThrough: boolean): void;
}

/** How far a box reaches along a direction. */
function farthest(box: Box3, direction: Vector3): number {
  const { min, max } = box;
  return Math.max(min.dot(direction), max.dot(direction));
}

/** Draws the contents when something has changed, and not otherwise. */
export class Stage {
  readonly view = new Signal<ViewName>("Orbit");
  readonly follow = new Signal(false);
  readonly seeThrough = new Signal(false);
  /** How much of the world is cut away from the eye's side, from 0 to 1. */
  readonly cut = new Signal(0);
  private readonly renderer: WebGLRenderer;
  private readonly cutSide = new Vector3();
  private viewpoint: Viewpoint | undefined;
  private isDue = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly contents: Exhibit,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.localClippingEnabled = true;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.view.watch(() => this.fit());
    for (const signal of [dark, this.seeThrough]) signal.watch(() => this.paint());
    for (const signal of [this.follow, this.cut]) signal.watch(this.redraw);
    new ResizeObserver(this.redraw).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.paint());
  }

  /** Brings the whole subject into sight, cutting the world away down to it if it is hidden. */
  fit(): void {
    const { contents } = this;
    const view = this.view.value;
    const eye = this.clearerSide(towardEye(view, contents.subject));
    this.viewpoint?.controls.dispose();
    this.viewpoint = new Viewpoint(eye, view !== "Orbit", contents.subject, contents.reach, this.canvas);
    this.viewpoint.controls.addEventListener("change", this.redraw);
    this.cutSide.copy(view === "Side" ? eye : new Vector3(0, 0, 1));
    const nearest = farthest(contents.subject, this.cutSide);
    this.cut.value = contents.isHidden(eye) ? MathUtils.inverseLerp(...this.cutLimits(), nearest) : 0;
    this.redraw();
  }

  readonly redraw = (): void => {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.draw();
    });
  };

  /** `usual`, unless the subject shows better from the far side, as when a path runs along a ramp that faces that way. */
  private clearerSide(usual: Vector3): Vector3 {
    const opposite = new Vector3(-usual.x, -usual.y, usual.z);
    return this.contents.isHidden(usual) && !this.contents.isHidden(opposite) ? opposite : usual;
  }

  private cutLimits(): [none: number, all: number] {
    const { bounds } = this.contents;
    return [farthest(bounds, this.cutSide) + 1, -farthest(bounds, this.cutSide.clone().negate())];
  }

  private paint(): void {
    this.renderer.setClearColor(themeColour("sky"));
    this.contents.paint(this.seeThrough.value);
    this.redraw();
  }

  private draw(): void {
    const { canvas, contents, renderer, viewpoint } = this;
    if (!viewpoint) return;
    const player = contents.update();
    if (player && this.follow.value) viewpoint.centreOn(player);
    contents.cut.set(this.cutSide.clone().negate(), MathUtils.lerp(...this.cutLimits(), this.cut.value));
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight);
    if (!renderer.getSize(new Vector2()).equals(size)) renderer.setSize(size.x, size.y, false);
    viewpoint.project(size.x / size.y);
    renderer.render(contents, viewpoint.camera);
    canvas.ariaBusy = "false";
  }
}
