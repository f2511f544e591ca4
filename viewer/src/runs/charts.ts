import { box, button, element, icon, menu } from "../dom";
import { extremes } from "../extremes";
import { Signal } from "../signal";
import { allColumns } from "../table";
import { drawChart, type Show } from "./chart";

/** Fills `holder` with the charts that the page starts with. Each can change its column, add another, or go. */
export function showCharts(holder: HTMLElement, show: Show): void {
  const { data, runs } = show;
  const columns = allColumns(runs.map((run) => run.table)).filter(({ name, texts }) => !texts && name !== data.axis);
  const names = columns.map(({ name }) => name);
  const charted = new Set<Signal<string>>();

  const addAnother = () => {
    const taken = [...charted].map(({ value }) => value);
    add(["vz", ...names].find((name) => names.includes(name) && !taken.includes(name)) ?? data.axis);
  };

  const add = (first: string) => {
    const column = new Signal(first);
    let drawing = new AbortController();
    const remove = () => {
      drawing.abort();
      charted.delete(column);
      card.remove();
    };
    const caption = element("span", { className: "caption" });
    const area = box("plot");
    const jumps = extremes.map((extreme) =>
      button(
        `Go to the ${extreme.name.toLowerCase()}`,
        () => show.timeline.seekExtreme(column.value, extreme),
        icon(extreme.glyph),
      ),
    );
    const buttons = box(
      "quiet",
      ...jumps,
      button("Add a chart", addAnother, "+"),
      button("Remove this chart", remove, "×"),
    );
    const card = box("chart card", box("bar", menu("Column", names, column), caption, buttons), area);
    holder.append(card);
    charted.add(column);
    column.watch((name) => {
      const unit = Object.hasOwn(data.units, name) ? data.units[name] : "";
      caption.title = caption.textContent = [columns.find((other) => other.name === name)?.help, unit && `in ${unit}`]
        .filter(Boolean)
        .join(", ");
      drawing.abort();
      drawing = new AbortController();
      drawChart(area, name, show, drawing.signal);
    });
  };

  data.plots.forEach(add);
}
