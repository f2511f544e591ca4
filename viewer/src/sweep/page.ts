import type { SweepData } from "../data";
import { box, element, menu, swatch, tabs, toggle } from "../dom";
import { bindKeys } from "../keys";
import { Ramp } from "../ramp";
import { Signal } from "../signal";
import { rangeOf } from "../table";
import { ValuesPanel } from "../values";
import { type Axis, type Cell, choose, Grid, placeOf, type Sheet, type Slice } from "./grid";
import { drawHeatMap } from "./heat_map";
import { drawLines } from "./lines";
import { peaksOf } from "./peaks";

const forms = ["Heat map", "Lines"] as const;
/** More lines than this have only the ends of their ramp named. */
const mostNamedLines = 24;

/** A sweep's page: the choice of what to plot, the plot, and the row under the cursor. */
class SweepPage {
  private readonly grid: Grid;
  private readonly result: Signal<string>;
  private readonly across: Signal<string>;
  private readonly up: Signal<string>;
  private readonly form: Signal<(typeof forms)[number]>;
  /** While it is, the cursor does not follow the mouse. */
  private readonly isHeld = new Signal(false);
  private readonly values: ValuesPanel;
  private readonly area = box("plot");
  private readonly key = box("key");
  private readonly peaks = box("peaks");
  private readonly upTitle = box("axis-title");
  private readonly acrossTitle = box("axis-title across");
  private readonly fixed: { axis: Axis; control: HTMLElement }[];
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
    this.fixed = (axes.length > 2 ? axes : []).map((axis) => ({
      axis,
      control: element("label", {}, `at ${axis.name}`, menu(axis.name, axis.labels, axis.chosen)),
    }));

    const results = [...table.columns.values()].filter(({ texts }) => !texts).map(({ name }) => name);
    const bar = box("bar", menu("Result", results, this.result), "against", menu("Across", names, this.across));
    if (axes.length > 1)
      bar.append(
        "and",
        menu("Up", names, this.up),
        ...this.fixed.map(({ control }) => control),
        tabs(forms, this.form),
      );
    const foot = box("bar", this.peaks, box("group", toggle("Hold", this.isHeld)));
    const card = box("figure card", bar, box("bar", this.upTitle, this.key), this.area, this.acrossTitle, foot);
    this.isHeld.watch((isHeld) => card.classList.toggle("held", isHeld));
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
      Escape: () => (this.isHeld.value = false),
      ArrowLeft: nudge("across", -1),
      ArrowRight: nudge("across", 1),
      ArrowDown: nudge("up", -1),
      ArrowUp: nudge("up", 1),
    });
  }

  private isPlotted(axis: Axis): boolean {
    return axis === this.slice?.across || axis === this.slice?.up;
  }

  private moveTo([across, up]: Cell): void {
    choose(this.slice?.across, across);
    choose(this.slice?.up, up);
  }

  /** A click holds a cell, and a second on the same lets it go. */
  private press(cell: Cell, isFresh: boolean): void {
    const isSame = cell[0] === placeOf(this.slice?.across) && cell[1] === placeOf(this.slice?.up);
    if (isFresh || !isSame) this.isHeld.value = !(isSame && this.isHeld.value);
    this.moveTo(cell);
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
    for (const { axis, control } of this.fixed) control.hidden = this.isPlotted(axis);
    const { marks, buttons } = peaksOf(grid, slice, result, (row) => {
      this.isHeld.value = true;
      grid.goTo(row);
    });
    this.peaks.replaceChildren(...buttons);
    const sheet: Sheet = {
      slice,
      values,
      marks,
      press: (cell, isFresh) => this.press(cell, isFresh),
      hover: (cell) => {
        if (!this.isHeld.value) this.moveTo(cell);
      },
      until: this.drawing.signal,
    };
    if (isHeatMap) {
      const ramp = new Ramp(data.ramp, rangeOf(values.flat()));
      this.key.replaceChildren(ramp.key(result));
      drawHeatMap(this.area, sheet, ramp);
    } else {
      drawLines(this.area, sheet, this.keyLines(up));
    }
    this.showRow();
  }

  /** Gives each line a colour, and shows the key. Too many to have their own are spread over the ramp, by rank. */
  private keyLines(up: Axis | undefined): string[] {
    const { colours, ramp } = this.data;
    const { name = "", labels = [] } = up ?? {};
    const shades = new Ramp(ramp, [0, labels.length - 1]);
    const own =
      labels.length > colours.length
        ? labels.map((_, rank) => `rgb(${shades.colour(rank).join()})`)
        : colours.slice(0, labels.length || 1);
    if (labels.length > mostNamedLines)
      this.key.replaceChildren(shades.key(name, "by rank", [labels[0] ?? "", labels.at(-1) ?? ""]));
    else this.key.replaceChildren(name, ...labels.map((label, i) => box("entry", swatch(own[i] ?? ""), label)));
    return own;
  }
}

export function showSweep(data: SweepData, main: HTMLElement): void {
  new SweepPage(data, main);
}
