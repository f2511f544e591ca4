import { Vector3 } from "three";
import { box, element, svg } from "../dom";
import { brief } from "../format";
import type { Stage } from "./stage";

const longestRule = 90;

/** The way that each axis runs on the screen. One that points at the eye has only its dot. */
function axesOf(stage: Stage): SVGElement {
  const arms = ["x", "y", "z"].map((name, axis) => ({
    direction: new Vector3().setComponent(axis, 1),
    line: svg("path", { class: name }),
    letter: svg("text", { class: name }, name),
  }));
  stage.drawings.watch(() => {
    const unturn = stage.viewpoint?.camera.quaternion.clone().invert();
    if (!unturn) return;
    for (const { direction, line, letter } of arms) {
      const { x, y } = direction.clone().applyQuaternion(unturn);
      const length = Math.hypot(x, y);
      line.setAttribute("d", `M0 0L${11 * x} ${-11 * y}`);
      letter.setAttribute("transform", `translate(${x * (11 + 6 / length) || 0} ${-y * (11 + 6 / length) || 0})`);
      letter.setAttribute("visibility", length > 0.1 ? "visible" : "hidden");
    }
  });
  const parts = arms.flatMap(({ line, letter }) => [line, letter]);
  return svg("svg", { class: "axes", viewBox: "-22 -22 44 44", role: "img", "aria-label": "Axes" }, ...parts);
}

/** A rule of a round length. In perspective it is true in the middle of the view. */
function scaleOf(stage: Stage): HTMLElement {
  const rule = element("span", { className: "scale", title: "The scale, in the middle of the view" });
  const { scale, unit } = stage.contents.lengths;
  stage.drawings.watch(() => {
    const perPixel = stage.pixelSize() / scale;
    const most = longestRule * perPixel;
    const decade = 10 ** Math.floor(Math.log10(most));
    // Maps are built on powers of two.
    const length =
      scale === 1 ? 2 ** Math.floor(Math.log2(most)) : decade * ([5, 2].find((n) => n * decade <= most) ?? 1);
    rule.style.width = `${length / perPixel}px`;
    rule.textContent = length > 0 ? `${brief(length, 7)} ${unit}` : "";
  });
  return rule;
}

export const bearings = (stage: Stage): HTMLElement => box("bearings", scaleOf(stage), axesOf(stage));
