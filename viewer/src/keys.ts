const fields = "input[type=search]";
const arrows = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];

/** The controls that have a use for a key. */
function usersOf(key: string): string {
  return key === " " ? "select, button, [type=checkbox]" : "select, .own-keys";
}

/**
 * Gives each key its action. A control keeps the keys that it has a use for only if Tab led to it: one that was clicked
 * has the focus too, but has done its work.
 */
export function bindKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false), true);
  addEventListener("keydown", (event) => {
    const { key } = event;
    isTabbing ||= key === "Tab";
    const control = event.target instanceof HTMLElement ? event.target : document.body;
    if (event.ctrlKey || event.metaKey || event.altKey || (control.matches(fields) && key !== "Escape")) return;
    if (isTabbing && control.matches(usersOf(key))) return;
    const action = actions[key];
    if (!action && !(arrows.includes(key) && control.matches("select"))) return;
    event.preventDefault();
    // A button would otherwise be pressed when Space comes up.
    if (!isTabbing) control.blur();
    action?.(event);
  });
}
