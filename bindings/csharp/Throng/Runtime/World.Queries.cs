using System;
using static Throng.ThrongException;

namespace Throng
{
    // `ignored` has the character that each query passes through, or a single one for all, or is empty.
    public sealed unsafe partial class World
    {
        Character[] ignoredByEach = Array.Empty<Character>();

        /// <summary>Each query's first contact with a body. Queries pass through characters.</summary>
        public void Sweep(ReadOnlySpan<Query> queries, Span<Hit> hits)
        {
            Spans.RequireLength(hits.Length, queries.Length, nameof(hits));
            ErrorReport error;
            fixed (Query* asked = queries)
            fixed (Hit* found = hits)
                Check(Native.throng_sweep(Handle, asked, Count(queries), found, &error), &error);
        }

        /// <summary>Each query's first contact with a body or a character.</summary>
        public void Cast(ReadOnlySpan<Query> queries, Span<Hit> hits, Among among = Among.All,
                         ReadOnlySpan<Character> ignored = default(ReadOnlySpan<Character>))
        {
            Spans.RequireLength(hits.Length, queries.Length, nameof(hits));
            ignored = ForEach(ignored, queries.Length);
            ErrorReport error;
            fixed (Query* asked = queries)
            fixed (Character* passed = ignored)
            fixed (Hit* found = hits)
                Check(Native.throng_cast(Handle, among, asked, passed, Count(queries), found, &error), &error);
        }

        public Hit Cast(Query query, Among among = Among.All, Character ignored = default(Character))
        {
            ErrorReport error;
            Hit hit;
            Check(Native.throng_cast(Handle, among, &query, &ignored, (UIntPtr)1, &hit, &error), &error);
            return hit;
        }

        /// <summary>All that each query touches, query by query and nearest first. `counts` gets how many each has. The
        /// world's own memory: do not use it after the next Overlap, FindNearestCharacters or Dispose.</summary>
        public ReadOnlySpan<QueryTouch> Overlap(ReadOnlySpan<Query> queries, Span<int> counts, Among among = Among.All,
                                                ReadOnlySpan<Character> ignored = default(ReadOnlySpan<Character>))
        {
            Spans.RequireLength(counts.Length, queries.Length, nameof(counts));
            ignored = ForEach(ignored, queries.Length);
            ErrorReport error;
            QueryTouch* touches;
            UIntPtr total;
            fixed (Query* asked = queries)
            fixed (Character* passed = ignored)
            fixed (int* each = counts)
            {
                Check(Native.throng_overlap(Handle, among, asked, passed, Count(queries), (uint*)each, &touches, &total, &error),
                      &error);
            }
            return new ReadOnlySpan<QueryTouch>(touches, checked((int)total));
        }

        public ReadOnlySpan<QueryTouch> Overlap(Query query, Among among = Among.All, Character ignored = default(Character))
        {
            ErrorReport error;
            QueryTouch* touches;
            UIntPtr total;
            uint count;
            Check(Native.throng_overlap(Handle, among, &query, &ignored, (UIntPtr)1, &count, &touches, &total, &error), &error);
            return new ReadOnlySpan<QueryTouch>(touches, checked((int)total));
        }

        /// <summary>As Overlap, but the `most` characters nearest to each point. `range` is in the world's unit.</summary>
        public ReadOnlySpan<QueryTouch> FindNearestCharacters<T>(
            ReadOnlySpan<T> points, Span<int> counts, int most = 1, double range = double.PositiveInfinity,
            ReadOnlySpan<Character> ignored = default(ReadOnlySpan<Character>), uint ignoredLayers = 0,
            Layout layout = default(Layout)) where T : struct
        {
            if (most < 0) throw new ArgumentException("most must not be negative", nameof(most));
            var places = Elements.Of(points, counts.Length, 3, layout, nameof(points));
            ignored = ForEach(ignored, counts.Length);
            ErrorReport error;
            QueryTouch* touches;
            UIntPtr total;
            fixed (byte* data = places.Bytes)
            fixed (Character* passed = ignored)
            fixed (int* each = counts)
            {
                Check(Native.throng_find_nearest_characters(Handle, places.SourceAt(data), passed, (UIntPtr)counts.Length,
                                                            (uint)most, range, ignoredLayers, (uint*)each, &touches, &total,
                                                            &error), &error);
            }
            return new ReadOnlySpan<QueryTouch>(touches, checked((int)total));
        }

        ReadOnlySpan<Character> ForEach(ReadOnlySpan<Character> ignored, int count)
        {
            if (ignored.IsEmpty || ignored.Length == count) return ignored;
            if (ignored.Length != 1) Spans.RequireLength(ignored.Length, count, nameof(ignored));
            Spans.Reserve(ref ignoredByEach, count);
            new Span<Character>(ignoredByEach, 0, count).Fill(ignored[0]);
            return new ReadOnlySpan<Character>(ignoredByEach, 0, count);
        }
    }
}
