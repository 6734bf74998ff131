// Values to and from the module's memory, by the layouts of the header.
import { type Slot, STRUCTS } from "./layouts.g.js";
import { NumberType } from "./names.g.js";

/** A flat array: x, y, z, x, y, z... Typed arrays are copied as they are. */
export type Numbers = ArrayLike<number>;

/** A struct as the host gives it. What is left out keeps its default. */
export type Given<T> = {
  [Key in keyof T]?: T[Key] extends number[]
    ? Numbers
    : T[Key] extends (infer Each)[]
      ? readonly Given<Each>[]
      : T[Key] extends object
        ? Given<T[Key]>
        : | T[Key]
          | (Key extends "seed" | "waitSeed" | "limit" ? bigint : Key extends Button ? boolean : never);
};
type Button = "jump" | "crouch" | "aiming" | "firstPerson";

export type Bytes = Uint8Array | ArrayBuffer;

/** A pointer that the binding itself supplies. */
export class Address {
  constructor(readonly number: number) {}
}

/** `count` elements of `width` numbers, or if a count is given, one for all. */
export class Source {
  readonly count: number;

  constructor(
    readonly values: Numbers,
    readonly width: number,
    name: string,
    count?: number,
  ) {
    requireList(values, name);
    if (count !== undefined && values.length !== width) requireList(values, name, count * width);
    if (values.length % width !== 0)
      throw new RangeError(`${name} has ${values.length} numbers, which is no multiple of ${width}`);
    this.count = count ?? values.length / width;
  }
}

// By NumberType.
export const KINDS = ["float", "double", "uint8_t", "uint32_t"];
export const ARRAY_TYPES = [Float32Array, Float64Array, Uint8Array, Uint32Array] as const;

export function typeOf(values: Numbers): NumberType {
  const types = [NumberType.Float, NumberType.Uint8, NumberType.Uint32];
  return types.find((type) => values instanceof ARRAY_TYPES[type]) ?? NumberType.Double;
}

/** They, and their count. */
export function bytesOf(given: Bytes, name: string): [Uint8Array, number] {
  const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  requireList(bytes, name);
  return [bytes, bytes.length];
}

const NEVER_GIVEN = ["size", "unit", "reserved", "parallelFor", "parallelForContext"];

export interface Exports {
  memory: WebAssembly.Memory;
  malloc(bytes: number): number;
  free(address: number): void;
}

interface Elements extends ArrayBufferView, ArrayLike<unknown> {
  set(values: ArrayLike<never>): void;
  slice(): Elements;
  [index: number]: unknown;
}
type View = (new (buffer: ArrayBuffer, address: number, count: number) => Elements) & {
  BYTES_PER_ELEMENT: number;
};

// With the least and most of each whole number.
const SCALARS: Partial<Record<string, readonly [View, number?, number?]>> = {
  bool: [Uint8Array],
  char: [Uint8Array],
  void: [Uint8Array, 0, 255],
  uint8_t: [Uint8Array, 0, 255],
  uint16_t: [Uint16Array, 0, 2 ** 16 - 1],
  int32_t: [Int32Array, -(2 ** 31), 2 ** 31 - 1],
  uint32_t: [Uint32Array, 0, 2 ** 32 - 1],
  size_t: [Uint32Array, 0, 2 ** 32 - 1],
  uint64_t: [BigUint64Array, 0, 2 ** 64 - 2048],
  float: [Float32Array],
  double: [Float64Array],
};

// A handle of two words is aligned as one word is, so it may lie where no BigUint64Array can.
const HANDLE = "handle";

function structOf(kind: string) {
  const struct = STRUCTS[kind];
  if (!struct) throw new TypeError(`there is no struct ${kind}`);
  return struct;
}

export function sizeOf(kind: string): number {
  return kind === HANDLE ? 8 : (SCALARS[kind]?.[0].BYTES_PER_ELEMENT ?? structOf(kind).size);
}

export function isScalar(kind: string): boolean {
  return kind in SCALARS;
}

function refuse(name: string, wanted: string, value: unknown): never {
  const got =
    typeof value === "number"
      ? value
      : value === null
        ? "null"
        : Array.isArray(value)
          ? "an array"
          : typeof value;
  throw new TypeError(`${name} must be ${wanted}, but is ${got}`);
}

export function requireList(
  value: unknown,
  name: string,
  length?: number,
): asserts value is ArrayLike<unknown> {
  if (typeof value !== "object" || value === null || !("length" in value)) refuse(name, "an array", value);
  if (length !== undefined && value.length !== length)
    throw new RangeError(`${name} has ${value.length as number} elements, but needs ${length}`);
}

/** As the module takes it. The library itself checks the range of a real number. */
export function scalarOf(kind: string, value: unknown, name: string): number | bigint {
  if (kind === "bool")
    return typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value);
  if (kind === "uint64_t" && typeof value === "bigint") return value;
  // The buttons of a saved move are bytes.
  if (kind === "uint8_t" && typeof value === "boolean") return Number(value);
  if (typeof value !== "number") refuse(name, "a number", value);
  // JavaScript's bitwise operators give signed masks.
  if (/(Layers|Events)$/.test(name) && value === (value | 0)) return scalarOf(kind, value >>> 0, "a mask");
  const [, least, most = 0] = SCALARS[kind] ?? [];
  if (least !== undefined && !(Number.isInteger(value) && value >= least && value <= most))
    refuse(name, `a whole number from ${least} to ${most}`, value);
  return kind === "uint64_t" ? BigInt(value) : value;
}

/** The memory of one call. The module's buffer is replaced when it grows, so no view outlives an allocation. */
export class Heap {
  readonly #exports: Exports;
  readonly #taken: number[] = [];

  constructor(exports: Exports) {
    this.#exports = exports;
  }

  release(): void {
    for (const address of this.#taken.splice(0)) this.#exports.free(address);
  }

  /** All zero. */
  allocate(kind: string, count: number): number {
    const bytes = sizeOf(kind) * count;
    const address = bytes < 2 ** 31 ? this.#exports.malloc(bytes + 1) : 0;
    if (address === 0) throw new RangeError(`there is no memory for an array of ${bytes} bytes`);
    this.#taken.push(address);
    new Uint8Array(this.#buffer, address, bytes).fill(0);
    return address;
  }

  /** Returns the address of a copy. */
  lend(kind: string, values: unknown, name: string): number {
    const list =
      kind === "char" && typeof values === "string" ? new TextEncoder().encode(`${values}\0`) : values;
    requireList(list, name);
    const address = this.allocate(kind, list.length);
    this.storeAll(kind, address, list, name);
    return address;
  }

  storeAll(kind: string, address: number, values: ArrayLike<unknown>, name: string): void {
    const View = kind === HANDLE && address % 8 === 0 ? BigUint64Array : SCALARS[kind]?.[0];
    if (View && values instanceof View) {
      new View(this.#buffer, address, values.length).set(values as unknown as ArrayLike<never>);
      return;
    }
    for (let i = 0; i < values.length; ++i)
      this.store(kind, address + i * sizeOf(kind), values[i], `${name}[${i}]`);
  }

  /** Of a struct, it sets only the members that are given. */
  store(kind: string, address: number, value: unknown, name: string): void {
    if (kind === HANDLE) {
      if (typeof value !== "bigint") refuse(name, "a handle", value);
      new DataView(this.#buffer).setBigUint64(address, value, true);
    } else if (isScalar(kind)) {
      this.view(kind, address, 1)[0] = scalarOf(kind, value, name);
    } else if (value instanceof Source) {
      const { values, width } = value;
      const type = typeOf(values);
      const stride = values.length === width ? 0 : width * sizeOf(KINDS[type]);
      this.store(
        kind,
        address,
        { data: new Address(this.lend(KINDS[type], values, name)), stride, type },
        name,
      );
    } else {
      if (typeof value !== "object" || value === null || Array.isArray(value))
        refuse(name, "an object", value);
      const members = structOf(kind).members.filter(([[key]]) => !NEVER_GIVEN.includes(key));
      const unknown = Object.keys(value).find((key) => !members.some(([[known]]) => known === key));
      if (unknown !== undefined) throw new TypeError(`${name} has the unknown key "${unknown}"`);
      for (const [slot, offset] of members) {
        const given = (value as Record<string, unknown>)[slot[0]];
        if (given !== undefined) this.#storeMember(slot, address + offset, given, `${name}.${slot[0]}`);
      }
    }
  }

  #storeMember([, kind, stars, length]: Slot, address: number, value: unknown, name: string): void {
    if (stars > 0) {
      this.store(
        "size_t",
        address,
        value instanceof Address ? value.number : this.lend(kind, value, name),
        name,
      );
    } else if (length > 0) {
      requireList(value, name, length);
      this.storeAll(kind, address, value, name);
    } else {
      this.store(kind, address, value, name);
    }
  }

  view(kind: string, address: number, count: number): Elements {
    const View = SCALARS[kind]?.[0] ?? Uint8Array;
    return new View(this.#buffer, address, count);
  }

  /** Numbers and handles come as a typed array, and the rest as a plain one. */
  loadAll(kind: string, address: number, count: number): unknown {
    if (kind === HANDLE) return new BigUint64Array(this.#buffer.slice(address, address + 8 * count));
    if (isScalar(kind) && kind !== "bool") return this.view(kind, address, count).slice();
    return Array.from({ length: count }, (_, i) => this.load(kind, address + i * sizeOf(kind)));
  }

  load(kind: string, address: number): unknown {
    if (kind === HANDLE) return new DataView(this.#buffer).getBigUint64(address, true);
    if (kind === "bool") return this.view(kind, address, 1)[0] !== 0;
    if (isScalar(kind)) return this.view(kind, address, 1)[0];
    const members = structOf(kind).members.filter(([, , isPublic]) => isPublic);
    return Object.fromEntries(
      members.map(([slot, offset]) => [slot[0], this.#loadMember(slot, address + offset)]),
    );
  }

  #loadMember([, kind, stars, length]: Slot, address: number): unknown {
    if (kind === "char") return this.text(stars > 0 ? (this.load("size_t", address) as number) : address);
    if (length > 0) return Array.from(this.view(kind, address, length));
    return kind === "uint64_t" ? Number(this.load(kind, address)) : this.load(kind, address);
  }

  text(address: number): string {
    const bytes = new Uint8Array(this.#buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  get #buffer(): ArrayBuffer {
    return this.#exports.memory.buffer;
  }
}
