using System;
using static Throng.ThrongException;

namespace Throng
{
    public sealed unsafe partial class World
    {
        public Route AddRoute(ReadOnlySpan<Goal> goals, Route next = default(Route), bool leaveOnArrival = false)
        {
            var def = RouteDef.Default();
            def.Next = next;
            def.LeaveOnArrival = leaveOnArrival;
            def.GoalCount = Count(goals);
            ErrorReport error;
            Route route;
            fixed (Goal* ends = goals)
            {
                def.Goals = ends;
                Check(Native.throng_add_route(Handle, &def, &route, &error), &error);
            }
            return route;
        }

        public void BakeNavigation(Profile profile)
        {
            ErrorReport error;
            Check(Native.throng_bake_navigation(Handle, profile, IntPtr.Zero, null, &error), &error);
        }

        /// <summary>`places` takes the place of the definition's pointer.</summary>
        public Emitter AddEmitter<T>(EmitterDef def, ReadOnlySpan<T> places, Layout layout = default(Layout)) where T : struct
        {
            var feet = Elements.Of(places, places.Length, 3, layout, nameof(places));
            ErrorReport error;
            Emitter emitter;
            fixed (byte* data = feet.Bytes)
            {
                def.Places = feet.SourceAt(data);
                def.PlaceCount = Count(places);
                Check(Native.throng_add_emitter(Handle, &def, &emitter, &error), &error);
            }
            return emitter;
        }

        public void SetEmitterRate(Emitter emitter, double rate)
        {
            ErrorReport error;
            Check(Native.throng_set_emitter_rate(Handle, emitter, rate, &error), &error);
        }
    }
}
