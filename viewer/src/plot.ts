import uPlot from "uplot";
import { brief } from "./format";
import { dark, themeColour } from "./theme";

const font = "11px system-ui, sans-serif";
const letterWidth = 6.5;

const shortened = (label: string) => (label.length > 24 ? `${label.slice(0, 23)}…` : label);

/** With `labels`, the axis has a place for each at 0, 1, 2 and so on. */
export function axis(direction: "across" | "up", labels?: string[]): uPlot.Axis {
  const widthOf = (texts: string[]) => texts.reduce((most, text) => Math.max(most, text.length), 0) * letterWidth;
  const name = (tick: number) => (labels ? shortened(labels[tick] ?? "") : brief(tick, 10));
  const across = { size: 26, space: Math.min(widthOf(labels ?? []), 160) + (labels ? 20 : 70) };
  const up = { size: (_: uPlot, texts: string[] | null) => Math.max(widthOf(texts ?? []) + 14, 48), space: 26 };
  return {
    font,
    stroke: () => themeColour("muted"),
    grid: { stroke: () => themeColour("line"), width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map(name),
    ...(labels && { incrs: [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]) }),
    ...(direction === "across" ? across : up),
  };
}

/** A plot that fills `holder` and follows the theme, until `until` aborts. */
export function mountPlot(
  holder: HTMLElement,
  options: Omit<uPlot.Options, "width" | "height">,
  data: uPlot.AlignedData,
  until: AbortSignal,
): uPlot {
  const size = () => ({ width: holder.clientWidth || 300, height: holder.clientHeight || 150 });
  const plain = {
    pxAlign: false,
    legend: { show: false },
    cursor: { show: false },
    padding: [10, 22, 0, 0] as uPlot.Padding,
  };
  const plot = new uPlot({ ...size(), ...plain, ...options }, data, holder);
  const resizes = new ResizeObserver(() => plot.setSize(size()));
  resizes.observe(holder);
  let paintedDark = dark.value;
  dark.watch((now) => {
    if (now !== paintedDark) plot.redraw(false);
    paintedDark = now;
  }, until);
  until.addEventListener("abort", () => {
    resizes.disconnect();
    plot.destroy();
  });
  return plot;
}

/** Pixels that a finger may wander before it has chosen a way. */
const slop = 10;

/**
 * Reports the plot's x and y under a pointer that is pressed or dragged on it. A finger counts once it has tapped or
 * gone sideways, since up and down it scrolls the page. `hover` gets those under a mouse that is merely moved.
 */
export function onPoint(
  plot: uPlot,
  report: (x: number, y: number, isFresh: boolean) => void,
  hover?: (x: number, y: number) => void,
): void {
  const { over } = plot;
  const placeOf = ({ clientX, clientY }: PointerEvent) => {
    const { left, top } = over.getBoundingClientRect();
    return [plot.posToVal(clientX - left, "x"), plot.posToVal(clientY - top, "y")] as const;
  };
  let undecided: PointerEvent | undefined;
  over.onpointerdown = (event) => {
    over.setPointerCapture(event.pointerId);
    undecided = event.pointerType === "mouse" ? undefined : event;
    if (!undecided) report(...placeOf(event), true);
  };
  over.onpointermove = (event) => {
    const [across, down] = [event.screenX - (undecided?.screenX ?? 0), event.screenY - (undecided?.screenY ?? 0)];
    if (Math.abs(across) > Math.max(slop, Math.abs(down))) undecided = undefined;
    if (undecided) return;
    if (event.buttons === 1) report(...placeOf(event), false);
    else hover?.(...placeOf(event));
  };
  over.onpointerup = (event) => {
    if (undecided && Math.abs(event.screenY - undecided.screenY) <= slop) report(...placeOf(event), true);
    undecided = undefined;
  };
  over.onpointercancel = () => (undecided = undefined);
}

/** The position of the value nearest to `target` in an ascending list; the last of equals. */
export function nearest(sorted: ArrayLike<number>, target: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? NaN) <= target) low = middle;
    else high = middle;
  }
  return target - (sorted[low] ?? NaN) < (sorted[high] ?? NaN) - target ? low : high;
}
