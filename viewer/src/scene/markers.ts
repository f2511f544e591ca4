import { BufferGeometry, CanvasTexture, Float32BufferAttribute, Points, PointsMaterial } from "three";
import { element } from "../dom";
import type { Point } from "../runs/run";

export const dot = "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
export const ring = "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0M-3.8 0a3.8 3.8 0 1 1 7.6 0a3.8 3.8 0 1 1-7.6 0";

const textures = new Map<string, CanvasTexture>();

function textureOf(glyph: string): CanvasTexture {
  const known = textures.get(glyph);
  if (known) return known;
  const canvas = element("canvas", { width: 48, height: 48 });
  const context = canvas.getContext("2d");
  if (context) {
    context.setTransform(4, 0, 0, 4, 24, 24);
    context.fillStyle = "white";
    context.fill(new Path2D(glyph));
  }
  const texture = new CanvasTexture(canvas);
  textures.set(glyph, texture);
  return texture;
}

/** A glyph at each point, `size` pixels wide at any distance and never hidden. */
export class Markers extends Points<BufferGeometry, PointsMaterial> {
  constructor(points: Point[], glyph: string, size: number) {
    super(
      new BufferGeometry().setAttribute("position", new Float32BufferAttribute(points.flat(), 3)),
      new PointsMaterial({ map: textureOf(glyph), size, sizeAttenuation: false, transparent: true, depthTest: false }),
    );
    this.renderOrder = 2;
  }
}
