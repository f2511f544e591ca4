import { Signal } from "../signal";
import type { Timeline } from "./timeline";

/** Moves the cursor in real time, or a multiple of it. */
export class Playback {
  readonly playing = new Signal(false);
  readonly rate = new Signal("1×");
  private request = 0;

  /** `pace` is how far the timeline goes in a second. */
  constructor(
    private readonly timeline: Timeline,
    private readonly pace: number,
  ) {
    this.playing.watch((playing) => {
      cancelAnimationFrame(this.request);
      if (!playing) return;
      if (timeline.cursor.value === timeline.last) timeline.cursor.value = 0;
      this.playFrom(timeline.time, performance.now());
    });
  }

  /** The time is carried along, since the cursor can only stand on a row. */
  private playFrom(time: number, clock: number): void {
    const { timeline } = this;
    const left = timeline.cursor.value;
    this.request = requestAnimationFrame(() => {
      const now = performance.now();
      const from = timeline.cursor.value === left ? time : timeline.time;
      const reached = from + ((now - clock) / 1000) * this.pace * parseFloat(this.rate.value);
      timeline.seek(reached);
      if (timeline.cursor.value === timeline.last) this.playing.value = false;
      else this.playFrom(reached, now);
    });
  }
}
