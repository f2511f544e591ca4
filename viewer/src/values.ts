import { box, element, swatch } from "./dom";
import type { Signal } from "./signal";
import { allColumns, type Table } from "./table";

interface Source {
  label: string;
  colour: string;
  table: Table;
  shown?: Signal<boolean>;
}

/** A longer name of a column takes a second line. */
const longestName = 22;

/**
 * One row of each table that is on show, side by side, and on further lines where they do not fit. A value that is not
 * the first table's stands out.
 */
export class ValuesPanel {
  readonly element: HTMLElement;
  private readonly heads: HTMLElement[];
  private readonly lines: { name: string; line: HTMLElement; cells: HTMLElement[] }[];
  private rows: number[] = [];

  /** `leading` names the columns to put first. */
  constructor(
    private readonly sources: Source[],
    leading: string[] = [],
  ) {
    const table = element("table");
    this.heads = sources.map(({ label, colour }) => element("th", {}, label, swatch(colour)));
    if (sources.length > 1) table.createTHead().append(element("tr", {}, element("td"), ...this.heads));
    const body = table.createTBody();
    const rank = (name: string) => (leading.includes(name) ? leading.indexOf(name) : leading.length);
    const columns = allColumns(sources.map((source) => source.table)).sort((a, b) => rank(a.name) - rank(b.name));
    this.lines = columns.map(({ name, help }) => {
      const cells = sources.map(({ label, colour }) => {
        const cell = element("td", { title: label });
        cell.style.setProperty("--colour", colour);
        return cell;
      });
      const line = element("tr", {}, element("th", { scope: "row", title: help }, name), ...cells);
      return { name, line: body.appendChild(line), cells };
    });
    this.element = element("aside", { className: "values", ariaLabel: "Values" }, box("card", table));
    const letters = Math.max(...columns.map(({ name }) => name.length));
    this.element.style.setProperty("--letters", String(Math.min(letters, longestName)));
    for (const { shown } of sources) shown?.watch(() => this.layOut());
    this.layOut();
  }

  /** A row for each table, or -1 for none. */
  show(rows: number[]): void {
    this.rows = rows;
    for (const { name, cells } of this.lines) {
      const texts = this.sources.map(({ table }, i) => table.columns.get(name)?.text(rows[i] ?? -1));
      const first = texts.find((text, i) => text !== undefined && !cells[i]?.hidden);
      cells.forEach((cell, i) => {
        // A list of names may break after each.
        const pieces = (texts[i] ?? "").split(/(?<=\|)/);
        cell.replaceChildren(...pieces.flatMap((piece, at) => (at > 0 ? [element("wbr"), piece] : [piece])));
        cell.classList.toggle("differs", texts[i] !== first);
      });
    }
  }

  private layOut(): void {
    const isShown = this.sources.map(({ shown }) => shown?.value ?? true);
    for (const cells of [this.heads, ...this.lines.map((line) => line.cells)])
      cells.forEach((cell, i) => (cell.hidden = !isShown[i]));
    for (const { name, line } of this.lines)
      line.hidden = !this.sources.some(({ table }, i) => isShown[i] && table.columns.has(name));
    const count = isShown.filter(Boolean).length;
    this.element.style.setProperty("--sources", String(Math.max(count, 1)));
    this.element.classList.toggle("many", count > 2);
    this.show(this.rows);
  }
}
