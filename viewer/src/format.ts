/** A number as pmsim writes one, which takes an exponent sooner than JavaScript does. */
export function written(value: number): string {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e16)) return String(value);
  return value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}

/** The shortest decimal that reads back to the same 32-bit float. Of two it is the nearer, or else the even one. */
export function shortestFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  // toPrecision would take the larger of two that are as near.
  const [exact = "", exponent = ""] = Math.abs(value).toExponential(100).replace(".", "").split("e");
  for (let digits = 1; ; digits++) {
    const below = Number(exact.slice(0, digits));
    const rest = exact.slice(digits);
    const isAboveNearer = /^50*$/.test(rest) ? below % 2 === 1 : rest > "5";
    const found = (isAboveNearer ? [below + 1, below] : [below, below + 1])
      .map((whole) => Math.sign(value) * Number(`${whole}e${Number(exponent) + 1 - digits}`))
      .find((decimal) => Math.fround(decimal) === value);
    if (found !== undefined) return written(found);
  }
}

/** For a label, where the last digits would only be in the way. */
export function brief(value: number, digits = 5): string {
  return String(Number(value.toPrecision(digits)));
}

/** Writes the scene's lengths, which are in Quake units, in the engine's own. */
export class Lengths {
  readonly unit: string;
  /** The side of a square on solids: 64 units, or a metre. */
  readonly grid: number;
  private readonly steps: number;

  /** `scale` is the Quake units in one of the engine's lengths. */
  constructor(readonly scale: number) {
    [this.unit, this.grid, this.steps] = scale === 1 ? ["u", 64, 100] : ["m", scale, 10_000];
  }

  /** To about a hundredth of a unit. */
  number(length: number, round = Math.round): string {
    return String(round((length / this.scale) * this.steps) / this.steps + 0);
  }

  withUnit(length: number): string {
    return `${this.number(length)} ${this.unit}`;
  }
}
