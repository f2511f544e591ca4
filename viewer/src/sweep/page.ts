import type { SweepData } from "../data";
import { bindKeys, box, element, menu, swatch, tabs } from "../dom";
import { Ramp } from "../ramp";
import { Signal } from "../signal";
import { rangeOf } from "../table";
import { ValuesPanel } from "../values";
import { type Axis, choose, Grid, placeOf, type Slice } from "./grid";
import { drawHeatMap } from "./heat_map";
import { drawLines } from "./lines";

const forms = ["Heat map", "Lines"] as const;

/** A sweep's page: the choice of what to plot, the plot, and the row under the cursor. */
class SweepPage {
  private readonly grid: Grid;
  private readonly result: Signal<string>;
  private readonly across: Signal<string>;
  private readonly up: Signal<string>;
  private readonly form: Signal<(typeof forms)[number]>;
  private readonly values: ValuesPanel;
  private readonly area = box("plot");
  private readonly key = box("key");
  private readonly upTitle = box("axis-title");
  private readonly acrossTitle = box("axis-title across");
  private readonly held: { axis: Axis; control: HTMLElement }[];
  private slice: Slice | undefined;
  private drawing = new AbortController();

  constructor(
    private readonly data: SweepData,
    main: HTMLElement,
  ) {
    this.grid = new Grid(data);
    const { axes, table } = this.grid;
    const names = axes.map(({ name }) => name);
    this.result = new Signal(data.plots[0] ?? "");
    this.across = new Signal(names[0] ?? "");
    this.up = new Signal(names[1] ?? "");
    this.form = new Signal<(typeof forms)[number]>(data.heatMap ? "Heat map" : "Lines");
    const varying = [...table.columns.values()].filter(({ varies }) => varies).map(({ name }) => name);
    this.values = new ValuesPanel([{ label: "", colour: "", table }], [...names, ...data.plots, ...varying]);
    // With fewer than three, every axis is in the plot.
    this.held = (axes.length > 2 ? axes : []).map((axis) => ({
      axis,
      control: element("label", {}, `at ${axis.name}`, menu(axis.name, axis.labels, axis.chosen)),
    }));

    const results = [...table.columns.values()].filter(({ texts }) => !texts).map(({ name }) => name);
    const bar = box("bar", menu("Result", results, this.result), "against", menu("Across", names, this.across));
    if (axes.length > 1)
      bar.append("and", menu("Up", names, this.up), ...this.held.map(({ control }) => control), tabs(forms, this.form));
    const card = box("figure card", bar, box("bar", this.upTitle, this.key), this.area, this.acrossTitle);
    main.append(card, this.values.element);
    this.listen();
  }

  private listen(): void {
    // Choosing the other's axis swaps the two.
    this.across.watch((name) => {
      if (name === this.up.value) this.up.value = this.slice?.across.name ?? "";
    });
    this.up.watch((name) => {
      if (name === this.across.value) this.across.value = this.slice?.up?.name ?? "";
    });
    for (const signal of [this.result, this.across, this.up, this.form]) signal.watch(() => this.draw());
    for (const axis of this.grid.axes) axis.chosen.watch(() => (this.isPlotted(axis) ? this.showRow() : this.draw()));
    const nudge = (which: "across" | "up", by: number) => () =>
      choose(this.slice?.[which], placeOf(this.slice?.[which]) + by);
    bindKeys({
      ArrowLeft: nudge("across", -1),
      ArrowRight: nudge("across", 1),
      ArrowDown: nudge("up", -1),
      ArrowUp: nudge("up", 1),
    });
  }

  private isPlotted(axis: Axis): boolean {
    return axis === this.slice?.across || axis === this.slice?.up;
  }

  private showRow(): void {
    const { slice } = this;
    this.values.show([slice?.rows[placeOf(slice.up)]?.[placeOf(slice.across)] ?? -1]);
  }

  private draw(): void {
    const { data, grid } = this;
    const [across, up] = [this.across, this.up].map(({ value }) => grid.axes.find(({ name }) => name === value));
    if (!across) return;
    const slice = (this.slice = grid.slice(across, up));
    const result = this.result.value;
    const values = slice.rows.map((line) => Array.from(line, (row) => grid.table.number(result, row)));
    const isHeatMap = up !== undefined && this.form.value === "Heat map";
    this.drawing.abort();
    this.drawing = new AbortController();
    this.upTitle.textContent = `↑ ${isHeatMap ? up.name : result}`;
    this.acrossTitle.textContent = `${across.name} →`;
    for (const { axis, control } of this.held) control.hidden = this.isPlotted(axis);
    if (isHeatMap) {
      const ramp = new Ramp(data.ramp, rangeOf(values.flat()));
      this.key.replaceChildren(ramp.key(result));
      drawHeatMap(this.area, slice, values, ramp, this.drawing.signal);
    } else {
      drawLines(this.area, slice, values, this.keyLines(up), this.drawing.signal);
    }
    this.showRow();
  }

  /** Gives each line a colour, from the ramp if there are too many to tell apart by name, and shows the key. */
  private keyLines(up: Axis | undefined): string[] {
    const { colours, ramp } = this.data;
    const labels = up?.labels ?? [];
    if (up && labels.length > colours.length) {
      const numbers = up.numbers ?? labels.map((_, i) => i + 1);
      const shades = new Ramp(ramp, rangeOf(numbers));
      this.key.replaceChildren(shades.key(up.name));
      return numbers.map((number) => `rgb(${shades.colour(number).join()})`);
    }
    this.key.replaceChildren(
      up?.name ?? "",
      ...labels.map((label, i) => box("entry", swatch(colours[i] ?? ""), label)),
    );
    return colours.slice(0, labels.length || 1);
  }
}

export function showSweep(data: SweepData, main: HTMLElement): void {
  new SweepPage(data, main);
}
