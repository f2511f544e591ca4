import type { Signal } from "./signal";

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function box(className: string, ...children: (Node | string)[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

/** Names, each with its value. */
export function facts(pairs: [name: string, value: string][]): HTMLElement {
  return element("dl", {}, ...pairs.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

export function svg(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** `path` lies within 6 of the origin. */
export const icon = (path: string): SVGElement => svg("svg", { viewBox: "-6 -6 12 12" }, svg("path", { d: path }));

export function swatch(colour: string): HTMLElement {
  const made = element("i", { className: "swatch" });
  made.style.background = colour;
  return made;
}

export function button(name: string, onclick: () => void, face: Node | string = name, key = ""): HTMLButtonElement {
  return element("button", { ariaLabel: name, title: key ? `${name} (${key})` : name, onclick }, face);
}

export function toggle(name: string, state: Signal<boolean>): HTMLButtonElement {
  const made = button(name, () => (state.value = !state.value));
  state.watch((on) => (made.ariaPressed = String(on)));
  return made;
}

/** A row of buttons of which one is pressed. */
export function tabs<Name extends string>(names: readonly Name[], chosen: Signal<Name>): HTMLElement {
  const buttons = names.map((name) => button(name, () => (chosen.value = name)));
  chosen.watch((now) => buttons.forEach((made, i) => (made.ariaPressed = String(names[i] === now))));
  return box("group", ...buttons);
}

export function menu(name: string, options: string[], chosen: Signal<string>): HTMLSelectElement {
  const made = element("select", { ariaLabel: name, onchange: () => (chosen.value = made.value) });
  for (const option of options) made.append(new Option(option, option));
  chosen.watch((now) => (made.value = now));
  return made;
}
