import { Signal } from "./signal";

const preference = matchMedia("(prefers-color-scheme: dark)");

/** For what is painted on a canvas, which the style sheet cannot recolour. */
export const dark = new Signal(preference.matches);
preference.addEventListener("change", () => (dark.value = preference.matches));

/** One of the style sheet's variables. */
export function themeColour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}
