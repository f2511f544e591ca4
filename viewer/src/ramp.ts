import { box, swatch } from "./dom";
import { brief } from "./format";
import type { Range } from "./table";

/** Turns the values of a range into colours. */
export class Ramp {
  private readonly stops: number[][];

  constructor(
    private readonly colours: string[],
    private readonly range: Range,
  ) {
    this.stops = colours.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  }

  /** Red, green and blue, from 0 to 255. */
  colour(value: number): number[] {
    const [low, high] = this.range;
    const place = ((value - low) / (high - low) || 0) * (this.stops.length - 1);
    const [from = [], to = from] = this.stops.slice(Math.floor(place));
    return from.map((part, i) => part + ((to[i] ?? part) - part) * (place % 1));
  }

  /** `ends` names the lowest value and the highest. */
  key(name: string, unit = "", ends = this.range.map((value) => brief(value))): HTMLElement {
    const bar = swatch(`linear-gradient(to right, ${this.colours.join()})`);
    return box("ramp", `${name} ${ends[0] ?? ""}`, bar, `${ends[1] ?? ""} ${unit}`);
  }
}
