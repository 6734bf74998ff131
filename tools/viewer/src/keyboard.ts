// Hands each key either to the control that has the focus, or to the page's shortcuts.

/** By a key's name, with letters in lower case. Shift counts only with the arrows, as in "Shift+ArrowUp". */
export type Shortcuts = Partial<Record<string, () => void>>;

const MOVES = /^(Arrow|Home|End|Page)/;

/**
 * A control that was reached with Tab keeps the keys that work it. One that was clicked has the focus only by
 * the way, so it keeps none, unless it is for typing in.
 */
function keepsKey(control: Element, key: string, wasClicked: boolean): boolean {
  if (control.matches("input[type=number]")) return MOVES.test(key);
  if (wasClicked) return false;
  if (control.matches("select")) return key === " " || MOVES.test(key);
  if (control.matches("#cut")) return MOVES.test(key);
  return control.matches("button, summary") && key === " ";
}

export function listenForKeys(shortcuts: Shortcuts): void {
  let wasClicked = false;
  addEventListener("pointerdown", () => (wasClicked = true), { capture: true });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") wasClicked = false;
    const name =
      key.length === 1 ? key.toLowerCase() : event.shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
    const action = shortcuts[name];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLElement) {
      if (keepsKey(target, key, wasClicked)) return;
      // Some browsers press a focused button when Space comes up, whatever became of its going down.
      if (wasClicked || target.matches("input[type=number]")) target.blur();
    }
    event.preventDefault();
    action();
  });
}
