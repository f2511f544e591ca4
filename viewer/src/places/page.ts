import { type PlacesData, unpack } from "../data";
import { box, element, icon } from "../dom";
import { brief } from "../format";
import { openStage, scenePanel } from "../scene/fittings";
import { Signal } from "../signal";
import { Painting } from "./painting";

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
  const panel = scenePanel();
  main.append(box("stack", panel, slider(times, shown)));

  const painting = new Painting(data, shown);
  const stage = openStage(panel, painting, {
    label: "The world and the places",
    antialias: true,
    worlds: data.world.layers.length > 0 ? [data.world] : [],
    hasPlayer: false,
    entries: [painting.ramp.key("time", "s"), data.leaks === "" ? "" : box("entry", icon(data.leakGlyph), "leak")],
  });
  if (stage) shown.watch(stage.redraw);
}
