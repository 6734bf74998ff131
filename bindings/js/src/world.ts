// The whole of a world. This part has its snapshots and prediction.
import { type Bytes, bytesOf, type Given, requireList, sizeOf } from "./heap.js";
import type * as t from "./names.g.js";
import { Lent, Out } from "./native.js";
import { type Characters, listOf, withCurve } from "./world_characters.js";
import { Navigation } from "./world_navigation.js";

type Moves = readonly Given<t.SavedMove>[];
type Actions = readonly Given<t.Action>[];

function oneEach(characters: Characters, moves: Moves): [ArrayLike<t.Character>, number] {
  const list = listOf(characters);
  requireList(moves, "moves", list.length);
  return [list, list.length];
}

function listed(actions: Actions): [object[], number] {
  return [actions.map((action) => ({ ...action, motion: withCurve(action.motion ?? {}) })), actions.length];
}

/** A level and its characters. Each method is the call of throng.h with its name, and keeps its rules. */
export class World extends Navigation {
  saveWorld(): Uint8Array {
    return this.call("save_world", new Lent()) as Uint8Array;
  }

  restoreWorld(snapshot: Bytes): void {
    this.call("restore_world", ...bytesOf(snapshot, "snapshot"));
  }

  saveCharacter(character: t.Character): Uint8Array {
    return this.call("save_character", character, new Lent()) as Uint8Array;
  }

  restoreCharacter(character: t.Character, snapshot: Bytes): void {
    this.call("restore_character", character, ...bytesOf(snapshot, "snapshot"));
  }

  applyMoves(characters: Characters, moves: Moves): void {
    this.call("apply_moves", ...oneEach(characters, moves), moves);
  }

  applyActions(character: t.Character, actions: Actions): void {
    this.call("apply_actions", character, ...listed(actions));
  }

  /** Returns the moves with their outcomes. */
  recordMoves(characters: Characters, moves: Moves): t.SavedMove[] {
    return this.call(
      "record_moves",
      ...oneEach(characters, moves),
      new Out(moves.length, moves),
    ) as t.SavedMove[];
  }

  /** Whether each was mispredicted. */
  checkMoves(characters: Characters, moves: Moves): boolean[] {
    return this.call("check_moves", ...oneEach(characters, moves), moves, new Out(moves.length)) as boolean[];
  }

  /** Returns the moves with their new outcomes. */
  correct(character: t.Character, snapshot: Bytes, moves: Moves, actions: Actions = []): t.SavedMove[] {
    requireList(moves, "moves");
    const replayed = new Out(moves.length, moves);
    return this.call(
      "correct_with_actions",
      character,
      ...bytesOf(snapshot, "snapshot"),
      replayed,
      moves.length,
      ...listed(actions),
    ) as t.SavedMove[];
  }

  /** The bytes of an array of throng_saved_move, to send to a native server. */
  packMoves(moves: Moves): Uint8Array {
    return this.native.withHeap(
      (heap) =>
        heap.loadAll(
          "void",
          heap.lend("savedMove", moves, "moves"),
          moves.length * sizeOf("savedMove"),
        ) as Uint8Array,
    );
  }

  unpackMoves(packed: Bytes): t.SavedMove[] {
    const [bytes] = bytesOf(packed, "packed");
    const count = bytes.length / sizeOf("savedMove");
    if (!Number.isInteger(count)) throw new RangeError(`${bytes.length} bytes are no whole number of moves`);
    return this.native.withHeap(
      (heap) => heap.loadAll("savedMove", heap.lend("void", bytes, "bytes"), count) as t.SavedMove[],
    );
  }
}
