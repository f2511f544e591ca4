import { type Box3, LinearSRGBColorSpace, MathUtils, Vector2, Vector3, WebGLRenderer } from "three";
import { Signal } from "../signal";
import { dark, themeColour } from "../theme";
import { towardEye, type ViewName, Viewpoint } from "./cameras";
import type { Contents } from "./contents";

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
    private readonly contents: Contents,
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

  /** Brings the whole path into sight, cutting the world away down to it if it is hidden. */
  fit(): void {
    const { contents } = this;
    const view = this.view.value;
    const eye = contents.clearerSide(towardEye(view, contents.pathBounds));
    this.viewpoint?.controls.dispose();
    this.viewpoint = new Viewpoint(eye, view !== "Orbit", contents.pathBounds, contents.reach, this.canvas);
    this.viewpoint.controls.addEventListener("change", this.redraw);
    this.cutSide.copy(view === "Side" ? eye : new Vector3(0, 0, 1));
    const path = farthest(contents.pathBounds, this.cutSide);
    this.cut.value = contents.isHidden(eye) ? MathUtils.inverseLerp(...this.cutLimits(), path) : 0;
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
