import { box, icon } from "../dom";
import type { Show } from "../runs/chart";
import { Contents, isShort } from "./contents";
import { excuse, openStage } from "./fittings";

/** Fills `panel` with the scene, or with the reason that there is none. */
export function showScene(panel: HTMLElement, show: Show): void {
  const { data, runs, timeline } = show;
  if (!runs.some((run) => run.hasPath)) {
    excuse(panel, "There is no path to draw, because the trace has no x, y or z column.");
    return;
  }
  const contents = new Contents(show);
  const stage = openStage(panel, contents, {
    label: "The world and the path",
    antialias: isShort(show),
    worlds: data.worlds,
    hasPlayer: true,
    entries: [
      contents.ramp?.key("speed", data.units.speed) ?? "",
      ...data.glyphs.map(({ event, path }) => box("entry", icon(path), event)),
    ],
  });
  if (stage) for (const signal of [timeline.cursor, ...runs.map((run) => run.shown)]) signal.watch(stage.redraw);
}
