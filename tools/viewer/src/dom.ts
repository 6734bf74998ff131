// Finding and making elements. Text only ever enters the page as text nodes.

export function byId<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function swatch(colour: string, label: string): HTMLElement {
  const dot = element("i", "swatch");
  dot.style.background = colour;
  return element("span", "", dot, label);
}

/** A button that stays in. */
export class Toggle {
  readonly button: HTMLButtonElement;

  constructor(id: string, changed: () => void) {
    this.button = byId(id, HTMLButtonElement);
    this.button.onclick = () => {
      this.on = !this.on;
      changed();
    };
  }

  get on(): boolean {
    return this.button.getAttribute("aria-pressed") === "true";
  }

  set on(value: boolean) {
    this.button.setAttribute("aria-pressed", String(value));
  }
}
