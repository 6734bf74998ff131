using System;
using System.Runtime.InteropServices;
using static Throng.ThrongException;

namespace Throng
{
    // An array of values has one for each character, or a single one for all.
    public sealed unsafe partial class World
    {
        public Profile AddProfile(ProfileDef def)
        {
            ErrorReport error;
            Profile profile;
            Check(Native.throng_add_profile(Handle, &def, &profile, &error), &error);
            return profile;
        }

        public Character[] AddCharacters<T>(Profile profile, ReadOnlySpan<T> positions, Layout layout = default(Layout))
            where T : struct
        {
            var feet = Elements.Of(positions, positions.Length, 3, layout, nameof(positions));
            var characters = new Character[positions.Length];
            ErrorReport error;
            fixed (byte* data = feet.Bytes)
            fixed (Character* added = characters)
                Check(Native.throng_add_characters(Handle, profile, feet.SourceAt(data), Count(positions), added, &error), &error);
            return characters;
        }

        public void RemoveCharacters(ReadOnlySpan<Character> characters)
        {
            ErrorReport error;
            fixed (Character* chosen = characters)
                Check(Native.throng_remove_characters(Handle, chosen, Count(characters), &error), &error);
        }

        /// <summary>Everyone, in order of index.</summary>
        public Character[] GetCharacters()
        {
            ErrorReport error;
            Character* everyone;
            UIntPtr count;
            Check(Native.throng_get_characters(Handle, &everyone, &count, &error), &error);
            return new ReadOnlySpan<Character>(everyone, checked((int)count)).ToArray();
        }

        /// <summary>Fills the part of each element that `layout` names, and leaves the rest.</summary>
        public void Read<T>(Field field, ReadOnlySpan<Character> characters, Span<T> values, Layout layout = default(Layout))
            where T : struct
        {
            var target = Elements.Of<T>(values, characters.Length, WidthOf(field), layout, nameof(values), mayRepeat: false);
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (byte* data = target.Bytes)
                Check(Native.throng_read(Handle, field, chosen, Count(characters), target.TargetAt(data), &error), &error);
        }

        /// <summary>`T` is 16 floats, column by column, as Unity's Matrix4x4 is. They are `share` of the way through
        /// the last step.</summary>
        public void ReadTransforms<T>(ReadOnlySpan<Character> characters, double share, Span<T> matrices) where T : struct
        {
            Span<float> numbers = MemoryMarshal.Cast<T, float>(matrices);
            Spans.RequireLength(numbers.Length / 16, characters.Length, nameof(matrices));
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (float* first = numbers)
                Check(Native.throng_read_transforms(Handle, chosen, Count(characters), share, first, &error), &error);
        }

        public void Write<T>(Field field, ReadOnlySpan<Character> characters, ReadOnlySpan<T> values,
                             Layout layout = default(Layout)) where T : struct
        {
            var source = Elements.Of(values, characters.Length, WidthOf(field), layout, nameof(values));
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (byte* data = source.Bytes)
                Check(Native.throng_write(Handle, field, chosen, Count(characters), source.SourceAt(data), &error), &error);
        }

        public void KnockBack<T>(ReadOnlySpan<Character> characters, ReadOnlySpan<T> displacements, double seconds,
                                 Layout layout = default(Layout)) where T : struct
        {
            var moves = Elements.Of(displacements, characters.Length, 3, layout, nameof(displacements));
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (byte* data = moves.Bytes)
                Check(Native.throng_knock_back(Handle, chosen, Count(characters), moves.SourceAt(data), seconds, &error), &error);
        }

        /// <summary>`hits` may be empty.</summary>
        public void MoveCharacters<T>(ReadOnlySpan<Character> characters, ReadOnlySpan<T> displacements, bool slide,
                                      Span<Hit> hits, Layout layout = default(Layout)) where T : struct
        {
            if (!hits.IsEmpty) Spans.RequireLength(hits.Length, characters.Length, nameof(hits));
            var moves = Elements.Of(displacements, characters.Length, 3, layout, nameof(displacements));
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (byte* data = moves.Bytes)
            fixed (Hit* found = hits)
            {
                Check(Native.throng_move_characters(Handle, chosen, Count(characters), moves.SourceAt(data),
                                                    (byte)(slide ? 1 : 0), found, &error), &error);
            }
        }

        public void SolveLegs(ReadOnlySpan<Leg> legs, Span<LegPose> poses)
        {
            Spans.RequireLength(poses.Length, legs.Length, nameof(poses));
            ErrorReport error;
            fixed (Leg* asked = legs)
            fixed (LegPose* solved = poses)
                Check(Native.throng_solve_legs(Handle, asked, Count(legs), solved, &error), &error);
        }

        /// <summary>`curve` takes the place of the definition's pointer.</summary>
        public void StartMotion(ReadOnlySpan<Character> characters, MotionDef def,
                                ReadOnlySpan<CurveKey> curve = default(ReadOnlySpan<CurveKey>))
        {
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (CurveKey* keys = curve)
            {
                def.Curve = keys;
                def.CurveKeys = (uint)curve.Length;
                Check(Native.throng_start_motion(Handle, chosen, Count(characters), &def, &error), &error);
            }
        }

        public void StopMotion(ReadOnlySpan<Character> characters, uint id)
        {
            ErrorReport error;
            fixed (Character* chosen = characters)
                Check(Native.throng_stop_motion(Handle, chosen, Count(characters), id, &error), &error);
        }

        public void RetargetMotion<T>(ReadOnlySpan<Character> characters, uint id, ReadOnlySpan<T> targets,
                                      Layout layout = default(Layout)) where T : struct
        {
            var places = Elements.Of(targets, characters.Length, 3, layout, nameof(targets));
            ErrorReport error;
            fixed (Character* chosen = characters)
            fixed (byte* data = places.Bytes)
                Check(Native.throng_retarget_motion(Handle, chosen, Count(characters), id, places.SourceAt(data), &error), &error);
        }

        static int WidthOf(Field field)
        {
            ErrorReport error;
            var info = new FieldDescription { Size = (uint)sizeof(FieldDescription) };
            Check(Native.throng_describe_field(field, &info, &error), &error);
            return (int)info.Width;
        }
    }
}
