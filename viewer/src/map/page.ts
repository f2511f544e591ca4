import type { MapData } from "../data";
import { box, element, icon } from "../dom";
import { bindKeys } from "../keys";
import { openStage, scenePanel } from "../scene/fittings";
import type { Stage } from "../scene/stage";
import { Footings } from "./footing";
import { Model, startGlyph } from "./model";
import { Readout, type Spot } from "./readout";
import { snapped } from "./snapping";
import { thingList } from "./things";

/** In pixels: how far a click may wander before it is a drag, and how near an edge must be to take the pointer. */
const [slop, magnet] = [5, 6];
/** From far off, that many pixels would be whole rooms. */
const longestSnap = 16;

/** Lets the pointer read, mark and measure the map's surfaces. */
function listen(stage: Stage, model: Model, footings: Footings, readout: Readout): void {
  const spotAt = (event: MouseEvent): Spot | undefined => {
    const hit = stage.pointedAt(event, model.world);
    if (!hit) return undefined;
    const point = snapped(hit, Math.min(magnet * stage.pixelSize(hit.point), longestSnap));
    const normal = hit.polygons.normalOf(hit.face);
    return { point, normal, thing: hit.polygons.thingOf(hit.face), footing: footings.at(point, normal) };
  };
  let clicks: Spot[] = [];
  const point = (spot: Spot | undefined) => {
    readout.point(spot ?? clicks.at(-1));
    model.markPointer(spot?.point);
    stage.redraw();
  };
  const click = (spots: Spot[]) => {
    clicks = spots;
    readout.click(spots);
    model.markClicks(
      spots.map((spot) => spot.point),
      spots.at(-1)?.footing?.body,
    );
    point(undefined);
  };
  const focus = (event: MouseEvent) => {
    const hit = stage.pointedAt(event, model.world);
    if (hit) stage.viewpoint?.focusOn(hit.point);
  };

  const { canvas } = stage;
  let pressed: PointerEvent | undefined;
  canvas.addEventListener(
    "pointerdown",
    (event) => (pressed = event.isPrimary && event.button === 0 ? event : undefined),
  );
  canvas.addEventListener("pointermove", (event) => {
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > slop)
      pressed = undefined;
    if (event.buttons === 0) point(spotAt(event));
  });
  canvas.addEventListener("pointerup", (event) => {
    const spot = pressed && spotAt(event);
    pressed = undefined;
    if (spot) click([...clicks.slice(-1), spot]);
  });
  canvas.addEventListener("pointerleave", () => point(undefined));
  // Before the camera's own listener, so that the wheel closes in on the surface and not on the map's middle.
  canvas.addEventListener("wheel", focus, { capture: true, passive: true });
  bindKeys({ Escape: () => click([]) });
}

/** A map by itself. */
export function showMap(data: MapData, main: HTMLElement): void {
  const model = new Model(data);
  const panel = scenePanel();
  const side = element("aside", { className: "side" });
  main.append(box("stack", panel), side);

  const hasStart = data.things.some(({ role }) => role === "start");
  const stage = openStage(panel, model, {
    label: "The map",
    antialias: true,
    worlds: [data.world],
    hasPlayer: false,
    entries: hasStart ? [box("entry start", icon(startGlyph), "start")] : [],
  });
  if (stage) {
    const footings = new Footings(
      data,
      [...model.world.solids.keys()].find(({ kind }) => kind === "terrain"),
    );
    const readout = new Readout(data, model.lengths, footings);
    side.append(readout.element);
    listen(stage, model, footings, readout);
  }
  if (data.things.length === 0) return;
  side.append(
    thingList(data.things, model.lengths, (thing) => {
      stage?.show(model.single(thing));
      panel.scrollIntoView({ block: "nearest" });
    }),
  );
}
