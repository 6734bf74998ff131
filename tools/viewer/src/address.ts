// Keeps the view and the settings after the address's # in step, both ways. docs/replay.md lists the settings.

/** A switch is true or false. One that is false, undefined or empty is left out. */
export type Settings = Record<string, string | boolean | undefined>;

/** ms. Browsers refuse to change the address many times a second. */
const BETWEEN_WRITES = 400;

/** Undefined unless the setting is so many finite numbers. */
export function numbersIn(settings: URLSearchParams, name: string, count: number): number[] | undefined {
  const values = settings
    .get(name)
    ?.split(",")
    .map((text) => (text.trim() === "" ? NaN : Number(text)));
  return values?.length === count && values.every(Number.isFinite) ? values : undefined;
}

export function numbersText(values: Iterable<number>, decimals: number): string {
  return [...values].map((value) => Number(value.toFixed(decimals))).join();
}

export class Address {
  /** Undefined until the view has been drawn as the address asks. */
  private shown?: string;
  private isWritten = true;
  private rest?: number;

  /** `apply` is called now, and whenever someone edits the address. */
  constructor(apply: (settings: URLSearchParams) => void) {
    const read = (url: string) => {
      this.shown = undefined;
      this.isWritten = true;
      apply(new URLSearchParams(new URL(url).hash.slice(1)));
    };
    addEventListener("hashchange", ({ newURL }) => read(newURL));
    read(location.href);
  }

  /** What was typed stays as it is until the view changes. */
  show(settings: Settings): void {
    const text = Object.entries(settings)
      .flatMap(([name, value]) => (value === true ? [name] : value ? [`${name}=${value}`] : []))
      .join("&");
    if (this.shown !== undefined && text !== this.shown) this.isWritten = false;
    this.shown = text;
    if (this.rest === undefined) this.write();
  }

  private write(): void {
    this.rest = undefined;
    if (this.isWritten) return;
    this.isWritten = true;
    this.rest = window.setTimeout(() => this.write(), BETWEEN_WRITES);
    try {
      history.replaceState(null, "", `#${this.shown ?? ""}`);
    } catch {
      // A sandboxed frame may have no address to change, and the replay works without.
    }
  }
}
