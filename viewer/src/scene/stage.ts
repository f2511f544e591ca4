import {
  type Box3,
  LinearSRGBColorSpace,
  MathUtils,
  type Plane,
  Raycaster,
  type Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Lengths } from "../format";
import { Signal } from "../signal";
import { dark, themeColour } from "../theme";
import { type ViewName, Viewpoint } from "./cameras";
import { frame, reachAlong, type Subject } from "./framing";
import type { Hit, World } from "./world";

/** What a stage draws. */
export interface Exhibit extends Scene {
  readonly cut: Plane;
  /** What must be in sight at first. */
  readonly subject: Subject;
  readonly bounds: Box3;
  readonly lengths: Lengths;
  /** Brings it up to date, and returns the point to follow. */
  update(): Vector3 | undefined;
  paint(seeThrough: boolean): void;
}

/** If more of the subject than this is hidden from every side, the page starts with a world that can be seen through. */
const mostHidden = 0.2;

/** Draws the contents when something has changed, and not otherwise. */
export class Stage {
  readonly view = new Signal<ViewName>("Orbit");
  readonly follow = new Signal(false);
  readonly seeThrough = new Signal(false);
  /** How much of the world is cut away from the eye's side, from 0 to 1. */
  readonly cut = new Signal(0);
  /** How many times it has been drawn. */
  readonly drawings = new Signal(0);
  viewpoint: Viewpoint | undefined;
  private readonly renderer: WebGLRenderer;
  private readonly cutSide = new Vector3();
  private subject: Subject;
  private isDue = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    readonly contents: Exhibit,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.localClippingEnabled = true;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.subject = contents.subject;
    this.view.watch(() => this.viewpoint && this.show(this.subject));
    for (const signal of [dark, this.seeThrough]) signal.watch(() => this.paint());
    for (const signal of [this.follow, this.cut]) signal.watch(this.redraw);
    new ResizeObserver(this.redraw).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.paint());
  }

  /** Where the world is cut: along which axis, and how far. Nothing if it is whole. */
  get cutPlace(): { axis: string; at: number } | undefined {
    const { x, y, z } = this.cutSide;
    return this.cut.value > 0
      ? { axis: z ? "z" : y ? "y" : "x", at: this.contents.cut.constant * (x + y + z) }
      : undefined;
  }

  /** Brings all that there is to see back into sight. */
  fit(): void {
    this.follow.value = false;
    this.show(this.contents.subject);
  }

  /** Looks at a subject, and cuts the world away down to it if it is hidden. Returns the share that is hidden still. */
  show(subject: Subject): number {
    const { bounds } = this.contents;
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight;
    const framing = frame(subject, this.view.value, bounds.min.distanceTo(bounds.max), aspect);
    if (!framing) return 0;
    this.subject = subject;
    this.viewpoint?.controls.dispose();
    this.viewpoint = new Viewpoint(framing.shot, this.canvas);
    this.viewpoint.controls.addEventListener("change", this.redraw);
    this.cutSide.copy(framing.side);
    this.cut.value = MathUtils.clamp(MathUtils.inverseLerp(...this.cutLimits(), Math.floor(framing.cut)), 0, 1);
    this.redraw();
    return framing.hidden;
  }

  /** The solid of `world` that is drawn under the pointer. */
  pointedAt({ clientX, clientY }: MouseEvent, world: World): Hit | undefined {
    if (!this.viewpoint) return undefined;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new Raycaster();
    const { camera } = this.viewpoint;
    caster.setFromCamera(new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height), camera);
    const { cut } = this.contents;
    const toCut = caster.ray.distanceToPlane(cut) ?? Infinity;
    const startsCutAway = cut.distanceToPoint(caster.ray.origin) < 0;
    const [near, far] = startsCutAway ? [Math.max(toCut, camera.near), Infinity] : [camera.near, toCut];
    return world.cast(caster.ray, near, far, "behind");
  }

  /** How much of the world one pixel spans at a point, or in the middle of the view. */
  pixelSize(point?: Vector3): number {
    return (this.viewpoint?.spanAt(point) ?? NaN) / this.canvas.clientHeight;
  }

  readonly redraw = (): void => {
    if (this.isDue) return;
    this.isDue = true;
    this.canvas.ariaBusy = "true";
    requestAnimationFrame(() => {
      this.draw();
      this.isDue = false;
    });
  };

  private cutLimits(): [none: number, all: number] {
    const { bounds } = this.contents;
    return [reachAlong(bounds, this.cutSide) + 1, -reachAlong(bounds, this.cutSide.clone().negate())];
  }

  private paint(): void {
    this.renderer.setClearColor(themeColour("sky"));
    this.contents.paint(this.seeThrough.value);
    this.redraw();
  }

  private draw(): void {
    const { canvas, contents, renderer } = this;
    // Only now is it known how much room the controls have left the canvas.
    if (!this.viewpoint && this.show(this.subject) > mostHidden) this.seeThrough.value = true;
    const { viewpoint } = this;
    if (!viewpoint) return;
    const player = contents.update();
    if (player && this.follow.value) viewpoint.centreOn(player);
    contents.cut.set(this.cutSide.clone().negate(), Math.round(MathUtils.lerp(...this.cutLimits(), this.cut.value)));
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight);
    if (!renderer.getSize(new Vector2()).equals(size)) renderer.setSize(size.x, size.y, false);
    viewpoint.project(size.x / size.y);
    renderer.render(contents, viewpoint.camera);
    this.drawings.value++;
    canvas.ariaBusy = "false";
  }
}
