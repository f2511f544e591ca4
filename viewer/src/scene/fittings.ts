import { ColorManagement } from "three";
import type { FaceKind, WorldData } from "../data";
import { box, button, element, swatch, tabs, toggle } from "../dom";
import { bearings } from "./bearings";
import { viewNames } from "./cameras";
import { type Exhibit, Stage } from "./stage";

// Nothing is lit, so colours go to the screen as the style sheet gives them.
ColorManagement.enabled = false;

const volumeKinds: FaceKind[] = ["water", "ladder", "trigger"];

export interface Fittings {
  label: string;
  /** Smooth edges are many times slower without a graphics card. */
  antialias: boolean;
  worlds: WorldData[];
  hasPlayer: boolean;
  /** The legend, before the worlds' own entries. */
  entries: (HTMLElement | string)[];
}

function worldEntries(worlds: WorldData[], { lengths }: Exhibit): HTMLElement[] {
  const layers = worlds.flatMap((world) => [world, ...world.movers]).flatMap((part) => part.layers);
  const kinds = volumeKinds.filter((kind) => layers.some((layer) => layer.kind === kind));
  return [
    ...kinds.map((kind) => box("entry", swatch(`var(--${kind})`), kind)),
    ...(worlds.length > 0 ? [box("entry", `grid ${lengths.withUnit(lengths.grid)}`)] : []),
  ];
}

function cutSlider(stage: Stage): HTMLElement {
  const input = element("input", { type: "range", className: "own-keys", min: "0", max: "1", step: "0.001" });
  input.oninput = () => (stage.cut.value = input.valueAsNumber);
  stage.cut.watch((amount) => (input.valueAsNumber = amount));
  const place = element("span", { className: "cut-place" });
  stage.drawings.watch(() => {
    const { cutPlace } = stage;
    place.textContent = cutPlace ? `${cutPlace.axis} = ${stage.contents.lengths.number(cutPlace.at)}` : "none";
  });
  return element("label", { className: "cut", title: "Cut the world away, to see inside it" }, "Cut", input, place);
}

function controls(stage: Stage, { worlds, hasPlayer }: Fittings): HTMLElement {
  return box(
    "controls",
    tabs(viewNames, stage.view),
    box(
      "group",
      button("Fit", () => stage.fit()),
      hasPlayer ? toggle("Follow", stage.follow) : "",
    ),
    ...(worlds.length > 0 ? [box("group", toggle("X-ray", stage.seeThrough), cutSlider(stage))] : []),
  );
}

export const scenePanel = (): HTMLElement => element("section", { className: "scene card", ariaLabel: "Scene" });

export function excuse(panel: HTMLElement, text: string): void {
  panel.append(element("p", { className: "excuse" }, text));
}

/** Puts a canvas in the panel, between its controls and its legend; or else the reason that there is none. */
export function openStage(panel: HTMLElement, contents: Exhibit, fittings: Fittings): Stage | undefined {
  const canvas = element("canvas", { role: "img", ariaLabel: fittings.label, ariaBusy: "true" });
  const context = canvas.getContext("webgl2", { antialias: fittings.antialias });
  if (!context) {
    excuse(
      panel,
      "The 3D scene needs WebGL 2, which this browser lacks or has turned off. The rest of the page still works.",
    );
    return undefined;
  }
  const stage = new Stage(canvas, context, contents);
  const legend = box("legend", ...fittings.entries, ...worldEntries(fittings.worlds, contents));
  panel.append(controls(stage, fittings), box("window", canvas), box("foot", legend, bearings(stage)));
  return stage;
}
