import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  GreaterDepth,
  LineBasicMaterial,
  LineSegments,
  type Object3D,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Ramp } from "../ramp";
import type { Run } from "../runs/run";

/** A run's path, coloured by speed if there is a `ramp`. What a solid hides of it still shows, as a thin line. */
export function pathOf(run: Run, ramp: Ramp | undefined, bold: boolean): Object3D[] {
  const plain = new Color(run.colour).toArray();
  const teleports = new Set(run.events.get("teleport"));
  const positions: number[] = [];
  const colours: number[] = [];
  for (let row = 1; row < run.table.rows; row++) {
    if (teleports.has(row)) continue;
    const colour = ramp?.colour(run.table.number("speed", row)).map((part) => part / 255) ?? plain;
    positions.push(...run.position(row - 1), ...run.position(row));
    colours.push(...colour, ...colour);
  }
  if (positions.length === 0) return [];

  const thin = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 3));
  const paint = { vertexColors: true, transparent: true, depthWrite: false };
  if (!bold) return [new LineSegments(thin, new LineBasicMaterial({ ...paint, depthTest: false }))];
  const hidden = new LineSegments(thin, new LineBasicMaterial({ ...paint, opacity: 0.6, depthFunc: GreaterDepth }));
  const wide = new LineSegmentsGeometry().setPositions(positions).setColors(colours);
  const seen = new LineSegments2(wide, new LineMaterial({ ...paint, linewidth: 3 }));
  // After water, which would tint it.
  seen.renderOrder = 1;
  return [hidden, seen];
}
