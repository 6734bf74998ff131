using System;
using static Throng.ThrongException;

namespace Throng
{
    // Each asks once for each element of its results. An array of points has as many, or a single one for all.
    public sealed unsafe partial class World
    {
        /// <summary>Gives the corners of all the paths. They are the world's own memory: do not use them after the
        /// next call of this, or Dispose.</summary>
        public ReadOnlySpan<NavCorner> FindPaths<T>(Profile profile, ReadOnlySpan<T> starts, ReadOnlySpan<T> goals,
                                                    Span<NavPath> paths, Layout layout = default(Layout)) where T : struct
        {
            var near = Elements.Of(starts, paths.Length, 3, layout, nameof(starts));
            var far = Elements.Of(goals, paths.Length, 3, layout, nameof(goals));
            ErrorReport error;
            NavCorner* corners;
            UIntPtr count;
            fixed (byte* nearData = near.Bytes)
            fixed (byte* farData = far.Bytes)
            fixed (NavPath* found = paths)
            {
                Check(Native.throng_find_paths(Handle, profile, near.SourceAt(nearData), far.SourceAt(farData),
                                               (UIntPtr)paths.Length, found, &corners, &count, &error), &error);
            }
            return new ReadOnlySpan<NavCorner>(corners, checked((int)count));
        }

        public void CheckReachable<T>(Profile profile, ReadOnlySpan<T> starts, ReadOnlySpan<T> goals, Span<Flag> reachable,
                                      Layout layout = default(Layout)) where T : struct
        {
            var near = Elements.Of(starts, reachable.Length, 3, layout, nameof(starts));
            var far = Elements.Of(goals, reachable.Length, 3, layout, nameof(goals));
            ErrorReport error;
            fixed (byte* nearData = near.Bytes)
            fixed (byte* farData = far.Bytes)
            fixed (Flag* answers = reachable)
            {
                Check(Native.throng_check_reachable(Handle, profile, near.SourceAt(nearData), far.SourceAt(farData),
                                                    (UIntPtr)reachable.Length, answers, &error), &error);
            }
        }

        public void CastNavRays<T>(Profile profile, ReadOnlySpan<T> starts, ReadOnlySpan<T> ends, Span<NavHit> hits,
                                   Layout layout = default(Layout)) where T : struct
        {
            var near = Elements.Of(starts, hits.Length, 3, layout, nameof(starts));
            var far = Elements.Of(ends, hits.Length, 3, layout, nameof(ends));
            ErrorReport error;
            fixed (byte* nearData = near.Bytes)
            fixed (byte* farData = far.Bytes)
            fixed (NavHit* found = hits)
            {
                Check(Native.throng_cast_nav_rays(Handle, profile, near.SourceAt(nearData), far.SourceAt(farData),
                                                  (UIntPtr)hits.Length, found, &error), &error);
            }
        }

        /// <summary>`range` is in the world's unit. `layout` serves both `points` and `nearest`.</summary>
        public void FindNearestPoints<T>(Profile profile, ReadOnlySpan<T> points, double range, Span<T> nearest,
                                         Span<Flag> found, Layout layout = default(Layout)) where T : struct
        {
            Spans.RequireLength(found.Length, nearest.Length, nameof(found));
            var source = Elements.Of(points, nearest.Length, 3, layout, nameof(points));
            var target = Elements.Of<T>(nearest, nearest.Length, 3, layout, nameof(nearest), mayRepeat: false);
            ErrorReport error;
            fixed (byte* sourceData = source.Bytes)
            fixed (byte* targetData = target.Bytes)
            fixed (Flag* answers = found)
            {
                Check(Native.throng_find_nearest_points(Handle, profile, source.SourceAt(sourceData), (UIntPtr)nearest.Length,
                                                        range, target.TargetAt(targetData), answers, &error), &error);
            }
        }

        /// <summary>`range` is in the world's unit. `layout` serves both `starts` and `points`.</summary>
        public void PickReachablePoints<T>(Profile profile, ReadOnlySpan<T> starts, double range, ulong seed, Span<T> points,
                                           Span<Flag> found, Layout layout = default(Layout)) where T : struct
        {
            Spans.RequireLength(found.Length, points.Length, nameof(found));
            var source = Elements.Of(starts, points.Length, 3, layout, nameof(starts));
            var target = Elements.Of<T>(points, points.Length, 3, layout, nameof(points), mayRepeat: false);
            ErrorReport error;
            fixed (byte* sourceData = source.Bytes)
            fixed (byte* targetData = target.Bytes)
            fixed (Flag* answers = found)
            {
                Check(Native.throng_pick_reachable_points(Handle, profile, source.SourceAt(sourceData), (UIntPtr)points.Length,
                                                          range, seed, target.TargetAt(targetData), answers, &error), &error);
            }
        }
    }
}
