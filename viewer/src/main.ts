import type { AnyData } from "./data";
import { element } from "./dom";
import { showMap } from "./map/page";
import { showPlaces } from "./places/page";
import { showRuns } from "./runs/page";
import { showSweep } from "./sweep/page";

const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as AnyData;

document.title = data.title;
const header = element(
  "header",
  {},
  element("h1", {}, data.title),
  element("p", { className: "facts" }, data.facts),
  ...data.notes.map((note) => element("p", { className: "note" }, note)),
);
const main = element("main", { className: data.kind });
document.body.append(header, main);

if (data.kind === "runs") showRuns(data, header, main);
else if (data.kind === "sweep") showSweep(data, main);
else if (data.kind === "map") showMap(data, main);
else showPlaces(data, main);
