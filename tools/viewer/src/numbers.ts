/** With commas between thousands, and never "-0". */
export function numberText(value: number, decimals = 0): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return (Number(value.toFixed(decimals)) + 0).toLocaleString("en", digits);
}

/** The top of a scale that holds `value`. */
export function roundUp(value: number): number {
  if (!(value > 0)) return 1;
  const decade = 10 ** Math.floor(Math.log10(value));
  const step = [1, 1.5, 2, 3, 4, 5, 6, 8].find((each) => each * decade >= value * 0.995) ?? 10;
  return Number((step * decade).toPrecision(2));
}

/** The last place in a rising list whose value is at most `value`, or 0. */
export function placeOf(list: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = list.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (list[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** Or 0, if that is greater. A list may be too long to spread into Math.max. */
export function greatest(values: Iterable<number>): number {
  let most = 0;
  for (const value of values) most = Math.max(most, value);
  return most;
}

export function counted(count: number, noun: string): string {
  return `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function metres(cm: number): string {
  return `${numberText(cm / 100, 1)} m`;
}

/** At most `most` of the places in a list of `count`, with the first and the last. */
export function evenlySpread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, i) => Math.round((i * (count - 1)) / Math.max(length - 1, 1)));
}
