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

/** `path` lies within 6 of the origin. */
export function icon(path: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "-6 -6 12 12");
  picture.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return picture;
}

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

/** Gives each key its action, unless the focused control has a use for that key. */
export function bindKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  addEventListener("keydown", (event) => {
    const action = actions[event.key];
    const control = event.target instanceof Element ? event.target : document.body;
    const taken = control.matches(event.key === " " ? "select, button, [type=checkbox]" : "select, .own-keys");
    if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  });
}
