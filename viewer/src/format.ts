/** The shortest decimal that reads back to the same 32-bit float. */
export function shortestFloat(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(Number(value.toPrecision(9)));
}

/** For a label, where the last digits would only be in the way. */
export function brief(value: number, digits = 5): string {
  return String(Number(value.toPrecision(digits)));
}
