import { box, element, swatch } from "./dom";
import { allColumns, type Table } from "./table";

interface Source {
  label: string;
  colour: string;
  table: Table;
}

/** One row of each table, side by side. A value that is not the first table's stands out. */
export class ValuesPanel {
  readonly element: HTMLElement;
  private readonly lines: { name: string; cells: HTMLElement[] }[];

  /** `leading` names the columns to put first. */
  constructor(
    private readonly sources: Source[],
    leading: string[] = [],
  ) {
    const table = element("table");
    if (sources.length > 1) {
      const heads = sources.map(({ label, colour }) => element("th", { title: label }, label, swatch(colour)));
      table.createTHead().append(element("tr", {}, element("td"), ...heads));
    }
    const body = table.createTBody();
    const rank = (name: string) => (leading.includes(name) ? leading.indexOf(name) : leading.length);
    const columns = allColumns(sources.map((source) => source.table)).sort((a, b) => rank(a.name) - rank(b.name));
    this.lines = columns.map(({ name, help, texts }) => {
      const cells = sources.map(() => element("td", { className: texts ? "words" : "" }));
      body.append(element("tr", {}, element("th", { scope: "row", title: help }, name), ...cells));
      return { name, cells };
    });
    this.element = element("aside", { className: "values", ariaLabel: "Values" }, box("card", table));
    this.element.style.setProperty("--sources", String(sources.length));
  }

  /** A row for each table, or -1 for none. */
  show(rows: number[]): void {
    for (const { name, cells } of this.lines) {
      const texts = this.sources.map(({ table }, i) => table.columns.get(name)?.text(rows[i] ?? -1));
      const first = texts.find((text) => text !== undefined);
      cells.forEach((cell, i) => {
        cell.textContent = texts[i] ?? "";
        cell.classList.toggle("differs", texts[i] !== first);
      });
    }
  }
}
