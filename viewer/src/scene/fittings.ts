import { ColorManagement } from "three";
import type { FaceKind, WorldData } from "../data";
import { box, button, element, swatch, tabs, toggle } from "../dom";
import { viewNames } from "./cameras";
import { type Exhibit, Stage } from "./stage";

// Nothing is lit, so colours go to the screen as the style sheet gives them.
ColorManagement.enabled = false;

const volumeKinds: FaceKind[] = ["water", "ladder", "trigger"];

/** The legend's entries for the worlds. `grid` is the side of a square on their solids. */
export function worldEntries(worlds: WorldData[], grid: number): HTMLElement[] {
  const layers = worlds.flatMap((world) => [world, ...world.movers]).flatMap((part) => part.layers);
  const kinds = volumeKinds.filter((kind) => layers.some((layer) => layer.kind === kind));
  return [
    ...kinds.map((kind) => box("entry", swatch(`var(--${kind})`), kind)),
    ...(worlds.length > 0 ? [box("entry", grid === 64 ? "grid 64 u" : "grid 1 m")] : []),
  ];
}

export function controls(stage: Stage, hasWorld: boolean, hasPlayer: boolean): HTMLElement {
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
      hasPlayer ? toggle("Follow", stage.follow) : "",
    ),
    ...(hasWorld ? [box("group", toggle("X-ray", stage.seeThrough), cutLabel)] : []),
  );
}

export function excuse(panel: HTMLElement, text: string): void {
  panel.append(element("p", { className: "excuse" }, text));
}

/** Puts a canvas in the panel, or the reason that there is none. */
export function openStage(panel: HTMLElement, label: string, antialias: boolean, contents: Exhibit): Stage | undefined {
  const canvas = element("canvas", { role: "img", ariaLabel: label, ariaBusy: "true" });
  const context = canvas.getContext("webgl2", { antialias });
  if (!context) {
    excuse(
      panel,
      "The 3D scene needs WebGL 2, which this browser lacks or has turned off. The rest of the page still works.",
    );
    return undefined;
  }
  panel.append(canvas);
  return new Stage(canvas, context, contents);
}
