// Calls the functions of throng.h by their signatures. A world, an error and the size of a lent array are
// supplied here; the caller gives the other arguments in order.
import {
  Address,
  ARRAY_TYPES,
  type Exports,
  Heap,
  isScalar,
  KINDS,
  type Numbers,
  requireList,
  scalarOf,
  sizeOf,
  typeOf,
} from "./heap.js";
import { FUNCTIONS, type Slot, STRUCTS } from "./layouts.g.js";
import { type ErrorReport, NumberType, Status } from "./names.g.js";

/** The library refused a call. Arguments of the wrong type or length get a TypeError or a RangeError. */
export class ThrongError extends Error {
  override readonly name = "ThrongError";

  constructor(
    readonly status: Status,
    reason: string,
  ) {
    super(reason);
  }
}

export type Values = Float32Array | Float64Array | Uint8Array | Uint32Array;
export type FunctionName = keyof typeof FUNCTIONS;

/** An argument that the library fills: one value, or `count`, which start as `initial` if that is given. */
export class Out {
  constructor(
    readonly count?: number,
    readonly initial?: ArrayLike<unknown>,
  ) {}
}

/** An argument that the library fills, and that is then copied into the host's array. */
export class Into {
  constructor(
    readonly values: Values,
    readonly width: number,
  ) {}
}

/** An array that the library lends, with `width` values for each that it counts. */
export class Lent {
  constructor(readonly width = 1) {}
}

type Call = (...numbers: (number | bigint)[]) => number;

/** The arguments of one call, and what to do with them afterwards. */
class Arguments {
  readonly results: (() => unknown)[] = [];

  constructor(
    readonly heap: Heap,
    readonly functions: Partial<Record<string, Call>>,
    readonly world: number,
  ) {}

  numbersOf([name, kind, stars, length]: Slot, value: unknown): (number | bigint)[] {
    if (value instanceof Lent) return this.#borrow(kind, value.width);
    if (value instanceof Out) return [this.#out(kind, value, name)];
    if (value instanceof Into) return [this.#into(kind, value, name)];
    if (stars === 0 && length === 0)
      return [isScalar(kind) ? scalarOf(kind, value, name) : this.#one(kind, value, name)];
    if (value === null) return [0];
    if (length > 0) requireList(value, name, length);
    // The header names an array in the plural.
    if (kind in STRUCTS)
      return [name.endsWith("s") ? this.#structs(kind, value, name) : this.#one(kind, value, name)];
    return [this.heap.lend(kind, value, name)];
  }

  #one(kind: string, value: unknown, name: string): number {
    const address = this.heap.allocate(kind, 1);
    this.#fill(kind, address, value, name);
    return address;
  }

  #structs(kind: string, values: unknown, name: string): number {
    requireList(values, name);
    const address = this.heap.allocate(kind, values.length);
    for (let i = 0; i < values.length; ++i)
      this.#fill(kind, address + i * sizeOf(kind), values[i], `${name}[${i}]`);
    return address;
  }

  // From its defaults in the world's unit.
  #fill(kind: string, address: number, value: unknown, name: string): void {
    const init = `throng_init_${kind.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;
    const size = sizeOf(kind);
    this.functions[init]?.(address, size);
    this.functions[`${init}_for`]?.(this.world, address, size);
    if (kind === "pose") this.heap.store(kind, address, { rotation: [0, 0, 0, 1] }, name);
    this.heap.store(kind, address, value, name);
  }

  #out(kind: string, { count, initial }: Out, name: string): number {
    const address = initial ? this.#structs(kind, initial, name) : this.heap.allocate(kind, count ?? 1);
    if (STRUCTS[kind]?.members[0][0][0] === "size") this.heap.store("uint32_t", address, sizeOf(kind), name);
    this.results.push(() =>
      count === undefined ? this.heap.load(kind, address) : this.heap.loadAll(kind, address, count),
    );
    return address;
  }

  #into(kind: string, { values, width }: Into, name: string): number {
    const type = typeOf(values);
    if (!(values instanceof ARRAY_TYPES[kind === "float" ? NumberType.Float : type]))
      throw new TypeError(
        `${name} must be a Float32Array${kind === "float" ? "" : ", Float64Array, Uint8Array or Uint32Array"}`,
      );
    const data = this.heap.allocate(KINDS[type], values.length);
    this.results.push(() => {
      values.set(this.heap.view(KINDS[type], data, values.length) as unknown as Numbers);
      return values;
    });
    return kind === "target"
      ? this.#one(kind, { data: new Address(data), stride: width * sizeOf(KINDS[type]), type }, name)
      : data;
  }

  #borrow(kind: string, width: number): number[] {
    const pair = this.heap.allocate("size_t", 2);
    this.results.push(() => {
      const [address, count] = this.heap.loadAll("size_t", pair, 2) as Uint32Array;
      return this.heap.loadAll(kind, address, count * width);
    });
    return [pair, pair + sizeOf("size_t")];
  }
}

export class Native {
  readonly functions: Partial<Record<string, Call>>;
  /** Hears the bake that is under way, and returns false to cancel it. */
  onProgress: (done: number, total: number) => boolean = () => true;
  readonly #exports: Exports;

  constructor(exports: WebAssembly.Exports) {
    this.#exports = exports as unknown as Exports;
    this.functions = exports as Record<string, Call>;
  }

  /** Returns what was filled in: one thing as it is, and several as a list. */
  call(name: FunctionName, world: number, ...values: unknown[]): unknown {
    return this.withHeap((heap) => {
      const prepared = new Arguments(heap, this.functions, world);
      const error = heap.allocate("error", 1);
      const slots: readonly Slot[] = FUNCTIONS[name];
      const numbers: (number | bigint)[] = [];
      for (let next = 0; numbers.length < slots.length;) {
        const slot = slots[numbers.length];
        const supplied = slot[1] === "error" ? error : slot[1] === "throng_world" ? world : undefined;
        numbers.push(...(supplied === undefined ? prepared.numbersOf(slot, values[next++]) : [supplied]));
      }
      this.functions[`throng_${name}`]?.(...numbers);
      if (heap.load("uint32_t", error) !== Status.Ok) {
        const { status, reason } = heap.load("error", error) as ErrorReport;
        throw new ThrongError(status, reason);
      }
      const results = prepared.results.map((result) => result());
      return results.length > 1 ? results : results[0];
    });
  }

  withHeap<Result>(use: (heap: Heap) => Result): Result {
    const heap = new Heap(this.#exports);
    try {
      return use(heap);
    } finally {
      heap.release();
    }
  }
}
