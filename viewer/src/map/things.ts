import type { ThingData } from "../data";
import { box, element, facts } from "../dom";
import type { Lengths } from "../format";

/** A longer list is slow to lay out, and no one would read it. */
const mostListed = 400;

/** Such as "#12 func_door gate". */
export function titleOf({ number, classname, name }: ThingData): string {
  return [number === null ? "" : `#${number}`, classname, name].filter(Boolean).join(" ");
}

function detailsOf(thing: ThingData, lengths: Lengths): HTMLElement {
  const [from = "", to = ""] = [0, 3].map((at) =>
    thing.bounds
      .slice(at, at + 3)
      .map((part) => lengths.number(part))
      .join(", "),
  );
  return box("details", element("p", {}, from === to ? `At ${from}` : `From ${from} to ${to}`), facts(thing.keys));
}

/** The list of a map's entities, with a search of their numbers, roles, keys and values. */
export function thingList(things: ThingData[], lengths: Lengths, choose: (thing: ThingData) => void): HTMLElement {
  const texts = things.map((thing) => [titleOf(thing), thing.role, ...thing.keys.flat()].join(" ").toLowerCase());
  const search = element("input", {
    type: "search",
    ariaLabel: "Search the entities",
    placeholder: "Search the entities",
  });
  const list = element("ul");
  const count = element("p", { className: "count" });

  const itemOf = (thing: ThingData) => {
    const face = element(
      "button",
      { ariaExpanded: "false" },
      element("span", {}, titleOf(thing)),
      element("small", {}, thing.role),
    );
    const item = element("li", {}, face);
    face.onclick = () => {
      list.querySelector(".details")?.remove();
      for (const other of list.querySelectorAll("button")) other.ariaExpanded = String(other === face);
      item.append(detailsOf(thing, lengths));
      choose(thing);
    };
    return item;
  };
  const fill = () => {
    const words = search.value.toLowerCase().split(/[\s"=]+/);
    const has = (place: number, word: string) =>
      /^#\d+$/.test(word) ? things[place]?.number === Number(word.slice(1)) : texts[place]?.includes(word);
    const found = things.filter((_, place) => words.every((word) => has(place, word)));
    list.replaceChildren(...found.slice(0, mostListed).map(itemOf));
    const [some, all] = [found, things].map(({ length }) => length.toLocaleString("en"));
    count.textContent = `${some} of ${all}${found.length > mostListed ? `; the first ${mostListed} are listed` : ""}`;
  };
  search.oninput = fill;
  search.onkeydown = ({ key }) => (key === "Enter" ? list.querySelector("button")?.click() : undefined);
  fill();
  return element("section", { className: "things card", ariaLabel: "Entities" }, search, count, list);
}
