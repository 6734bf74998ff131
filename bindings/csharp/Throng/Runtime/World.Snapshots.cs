using System;
using static Throng.ThrongException;

namespace Throng
{
    public sealed unsafe partial class World
    {
        public byte[] Save()
        {
            ErrorReport error;
            void* bytes;
            UIntPtr size;
            Check(Native.throng_save_world(Handle, &bytes, &size, &error), &error);
            return new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();
        }

        public byte[] Save(Character character)
        {
            ErrorReport error;
            void* bytes;
            UIntPtr size;
            Check(Native.throng_save_character(Handle, character, &bytes, &size, &error), &error);
            return new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();
        }

        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            ErrorReport error;
            fixed (byte* bytes = snapshot)
                Check(Native.throng_restore_world(Handle, bytes, Count(snapshot), &error), &error);
        }

        public void Restore(Character character, ReadOnlySpan<byte> snapshot)
        {
            ErrorReport error;
            fixed (byte* bytes = snapshot)
                Check(Native.throng_restore_character(Handle, character, bytes, Count(snapshot), &error), &error);
        }

        public void ApplyMoves(ReadOnlySpan<Character> characters, ReadOnlySpan<SavedMove> moves)
        {
            Spans.RequireLength(moves.Length, characters.Length, nameof(moves));
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (SavedMove* given = moves)
                Check(Native.throng_apply_moves(Handle, chosen, Count(characters), given, &error), &error);
        }

        public void RecordMoves(ReadOnlySpan<Character> characters, Span<SavedMove> moves)
        {
            Spans.RequireLength(moves.Length, characters.Length, nameof(moves));
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (SavedMove* recorded = moves)
                Check(Native.throng_record_moves(Handle, chosen, Count(characters), recorded, &error), &error);
        }

        public void CheckMoves(ReadOnlySpan<Character> characters, ReadOnlySpan<SavedMove> moves, Span<Flag> mispredicted)
        {
            Spans.RequireLength(moves.Length, characters.Length, nameof(moves));
            Spans.RequireLength(mispredicted.Length, characters.Length, nameof(mispredicted));
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (SavedMove* given = moves)
            fixed (Flag* wrong = mispredicted)
                Check(Native.throng_check_moves(Handle, chosen, Count(characters), given, wrong, &error), &error);
        }

        /// <summary>Restores the character, then replays the moves and records their new outcomes.</summary>
        public void Correct(Character character, ReadOnlySpan<byte> snapshot, Span<SavedMove> moves)
        {
            ErrorReport error;
            fixed (byte* bytes = snapshot)
            fixed (SavedMove* replayed = moves)
            {
                Check(Native.throng_correct(Handle, character, bytes, Count(snapshot), replayed, (UIntPtr)moves.Length, &error),
                      &error);
            }
        }
    }
}
