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

/** Reports where a mouse, a pen or a finger is along an element, from when it comes down until it lifts. */
export function onDrag(target: HTMLElement | SVGElement, moved: (x: number, width: number) => void): void {
  const report = ({ clientX, pointerId }: PointerEvent) => {
    const { left, width } = target.getBoundingClientRect();
    if (target.hasPointerCapture(pointerId)) moved(clientX - left, width);
  };
  target.onpointermove = report;
  target.onpointerdown = (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    // A finger may be about to scroll the page, where the element lets it.
    if (event.pointerType !== "touch") report(event);
  };
  target.onpointerup = report;
}

/** Lets a finger drag a slider from anywhere along it. Some browsers heed one only on the thumb. */
export function followFinger(slider: HTMLInputElement): void {
  const THUMB = 16;
  onDrag(slider, (x, width) => {
    const [least, most] = [Number(slider.min), Number(slider.max)];
    slider.valueAsNumber = least + ((most - least) * (x - THUMB / 2)) / (width - THUMB);
    slider.dispatchEvent(new Event("input"));
  });
}

/** Takes `otherwise`, or else the first option, if none has that value. */
export function selectValue(
  select: HTMLSelectElement,
  value: string | null,
  otherwise = select.options[0].value,
): void {
  select.value = value ?? otherwise;
  if (select.selectedIndex < 0) select.value = otherwise;
}
