import { ColorManagement } from "three";
import type { FaceKind } from "../data";
import { box, button, element, icon, swatch, tabs, toggle } from "../dom";
import type { Show } from "../runs/chart";
import { viewNames } from "./cameras";
import { Contents, isShort } from "./contents";
import { Stage } from "./stage";

// Nothing is lit, so colours go to the screen as the style sheet gives them.
ColorManagement.enabled = false;

const volumeKinds: FaceKind[] = ["water", "ladder", "trigger"];

function legend({ data }: Show, contents: Contents): HTMLElement {
  const layers = data.worlds.flatMap((world) => [world, ...world.movers]).flatMap((part) => part.layers);
  const kinds = volumeKinds.filter((kind) => layers.some((layer) => layer.kind === kind));
  return box(
    "legend",
    contents.ramp?.key("speed", data.units.speed) ?? "",
    ...data.glyphs.map(({ event, path }) => box("entry", icon(path), event)),
    ...kinds.map((kind) => box("entry", swatch(`var(--${kind})`), kind)),
    data.worlds.length > 0 ? box("entry", contents.grid === 64 ? "grid 64 u" : "grid 1 m") : "",
  );
}

function controls(stage: Stage, hasWorld: boolean): HTMLElement {
  const cut = element("input", { type: "range", className: "own-keys", min: "0", max: "1", step: "0.002" });
  cut.oninput = () => (stage.cut.value = cut.valueAsNumber);
  stage.cut.watch((amount) => (cut.valueAsNumber = amount));
  const cutLabel = element("label", { className: "cut", title: "Cut the world away, to see inside it" }, "Cut", cut);
  return box(
    "controls",
    tabs(viewNames, stage.view),
    box(
      "group",
      button("Fit", () => stage.fit()),
      toggle("Follow", stage.follow),
    ),
    ...(hasWorld ? [box("group", toggle("X-ray", stage.seeThrough), cutLabel)] : []),
  );
}

/** Fills `panel` with the scene, or with the reason that there is none. */
export function showScene(panel: HTMLElement, show: Show): void {
  const excuse = (text: string) => panel.append(element("p", { className: "excuse" }, text));
  if (!show.runs.some((run) => run.hasPath)) {
    excuse("There is no path to draw, because the trace has no x, y or z column.");
    return;
  }
  const canvas = element("canvas", { role: "img", ariaLabel: "The world and the path", ariaBusy: "true" });
  const context = canvas.getContext("webgl2", { antialias: isShort(show) });
  if (!context) {
    excuse("The 3D scene needs WebGL 2, which this browser lacks or has turned off. The charts and values still work.");
    return;
  }
  panel.append(canvas);
  const contents = new Contents(show);
  const stage = new Stage(canvas, context, contents);
  panel.append(controls(stage, show.data.worlds.length > 0), legend(show, contents));
  for (const signal of [show.timeline.cursor, ...show.runs.map((run) => run.shown)]) signal.watch(stage.redraw);
}
