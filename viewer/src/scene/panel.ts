import { box, icon } from "../dom";
import type { Show } from "../runs/chart";
import { Contents, isShort } from "./contents";
import { controls, excuse, openStage, worldEntries } from "./fittings";

function legend({ data }: Show, contents: Contents): HTMLElement {
  return box(
    "legend",
    contents.ramp?.key("speed", data.units.speed) ?? "",
    ...data.glyphs.map(({ event, path }) => box("entry", icon(path), event)),
    ...worldEntries(data.worlds, contents.grid),
  );
}

/** Fills `panel` with the scene, or with the reason that there is none. */
export function showScene(panel: HTMLElement, show: Show): void {
  if (!show.runs.some((run) => run.hasPath)) {
    excuse(panel, "There is no path to draw, because the trace has no x, y or z column.");
    return;
  }
  const contents = new Contents(show);
  const stage = openStage(panel, "The world and the path", isShort(show), contents);
  if (!stage) return;
  panel.append(controls(stage, show.data.worlds.length > 0, true), legend(show, contents));
  for (const signal of [show.timeline.cursor, ...show.runs.map((run) => run.shown)]) signal.watch(stage.redraw);
}
