import { box, button, element, icon, menu } from "../dom";
import { bindKeys } from "../keys";
import { Playback } from "./playback";
import type { Timeline } from "./timeline";

const icons = {
  play: "M-3.5-5L5 0-3.5 5Z",
  pause: "M-4-5h3v10h-3ZM1-5h3v10h-3Z",
  back: "M2-5L-3 0 2 5 3.2 3.8-.6 0 3.2-3.8Z",
  forward: "M-2-5L3 0-2 5-3.2 3.8.6 0-3.2-3.8Z",
  previous: "M-5-4.5h1.7v9H-5ZM4.5-4.5v9L-2.5 0Z",
  next: "M5-4.5H3.3v9H5ZM-4.5-4.5v9L2.5 0Z",
};

const rates = ["0.1×", "0.25×", "1×", "4×", "16×", "64×"];

/** Rows that have no time play at 100 a second. */
const paces = { time: 1, frame: 100 };

/** The controls and keys that move the cursor. */
export function transport(timeline: Timeline, axis: "time" | "frame"): HTMLElement {
  const { playing, rate } = new Playback(timeline, paces[axis]);
  const paused = (move: () => void) => () => {
    playing.value = false;
    move();
  };
  const playOrPause = () => (playing.value = !playing.value);
  const back = paused(() => timeline.step(-1));
  const forward = paused(() => timeline.step(1));
  const previous = paused(() => timeline.skipToEvent(-1));
  const next = paused(() => timeline.skipToEvent(1));
  const zoomIn = () => timeline.zoom(2);
  const zoomOut = () => timeline.zoom(0.5);
  bindKeys({
    " ": playOrPause,
    ArrowLeft: (event) => (event.shiftKey ? previous : back)(),
    ArrowRight: (event) => (event.shiftKey ? next : forward)(),
    Home: paused(() => (timeline.cursor.value = 0)),
    End: paused(() => (timeline.cursor.value = timeline.last)),
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
  });

  const play = button("Play", playOrPause, "", "Space");
  play.className = "primary";
  playing.watch((now) => {
    play.ariaLabel = now ? "Pause" : "Play";
    play.replaceChildren(icon(now ? icons.pause : icons.play));
  });

  const [min, max] = timeline.whole.map(String);
  const scrubber = element("input", { type: "range", ariaLabel: "Time", min, max, step: "any" });
  scrubber.oninput = () => timeline.seek(scrubber.valueAsNumber);
  const clock = element("output");
  timeline.cursor.watch(() => {
    scrubber.valueAsNumber = timeline.time;
    clock.value = axis === "time" ? `${timeline.time.toFixed(3)} s` : `frame ${timeline.time}`;
  });

  return box(
    "transport card",
    play,
    box(
      "group",
      button("Previous event", previous, icon(icons.previous), "Shift+←"),
      button("Previous frame", back, icon(icons.back), "←"),
      button("Next frame", forward, icon(icons.forward), "→"),
      button("Next event", next, icon(icons.next), "Shift+→"),
    ),
    box("scrubber", scrubber, clock),
    menu("Playback rate", rates, rate),
    box("group", button("Zoom the charts out", zoomOut, "−", "-"), button("Zoom the charts in", zoomIn, "+", "+")),
  );
}
