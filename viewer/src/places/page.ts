import { type PlacesData, unpack } from "../data";
import { box, element, icon } from "../dom";
import { brief } from "../format";
import { controls, openStage, worldEntries } from "../scene/fittings";
import { Signal } from "../signal";
import { leakGlyph, Painting } from "./painting";

/** Chooses how many of the places are shown, the earliest first. */
function slider(times: ArrayLike<number>, shown: Signal<number>): HTMLElement {
  const input = element("input", { type: "range", ariaLabel: "Places shown", min: "1", max: String(times.length) });
  input.oninput = () => (shown.value = input.valueAsNumber);
  const readout = element("output");
  shown.watch((count) => {
    input.valueAsNumber = count;
    readout.value = `${count.toLocaleString("en")} by ${brief(times[count - 1] ?? 0)} s`;
  });
  return box("transport card", box("scrubber", input, readout));
}

/** The places that `reach` found. */
export function showPlaces(data: PlacesData, main: HTMLElement): void {
  const times = unpack(data.times);
  const shown = new Signal(times.length);
  const panel = element("section", { className: "scene card", ariaLabel: "Scene" });
  main.append(box("stack", panel, slider(times, shown)));

  const painting = new Painting(data, shown);
  const stage = openStage(panel, "The world and the places", true, painting);
  if (!stage) return;
  const worlds = data.world.layers.length > 0 ? [data.world] : [];
  const leaks = data.leaks === "" ? "" : box("entry", icon(leakGlyph), "leak");
  panel.append(
    controls(stage, worlds.length > 0, false),
    box("legend", painting.ramp.key("time", "s"), leaks, ...worldEntries(worlds, painting.grid)),
  );
  shown.watch(stage.redraw);
}
