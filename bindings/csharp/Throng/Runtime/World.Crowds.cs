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
            return AddRoute(def, goals);
        }

        /// <summary>`goals` takes the place of the definition's pointer. A route with a quarry has none.</summary>
        public Route AddRoute(RouteDef def, ReadOnlySpan<Goal> goals = default(ReadOnlySpan<Goal>))
        {
            ErrorReport error;
            Route route;
            fixed (Goal* ends = goals)
            {
                def.Goals = ends;
                def.GoalCount = Count(goals);
                Check(Native.throng_add_route(Handle, &def, &route, &error), &error);
            }
            return route;
        }

        public void ChangeRoute(Route route, RouteDef def, ReadOnlySpan<Goal> goals = default(ReadOnlySpan<Goal>))
        {
            ErrorReport error;
            fixed (Goal* ends = goals)
            {
                def.Goals = ends;
                def.GoalCount = Count(goals);
                Check(Native.throng_change_route(Handle, route, &def, &error), &error);
            }
        }

        public void RemoveRoute(Route route)
        {
            ErrorReport error;
            Check(Native.throng_remove_route(Handle, route, &error), &error);
        }

        public Link AddLink(LinkDef def)
        {
            ErrorReport error;
            Link link;
            Check(Native.throng_add_link(Handle, &def, &link, &error), &error);
            return link;
        }

        public void RemoveLink(Link link)
        {
            ErrorReport error;
            Check(Native.throng_remove_link(Handle, link, &error), &error);
        }

        public Area AddArea(AreaDef def)
        {
            ErrorReport error;
            Area area;
            Check(Native.throng_add_area(Handle, &def, &area, &error), &error);
            return area;
        }

        public void RemoveArea(Area area)
        {
            ErrorReport error;
            Check(Native.throng_remove_area(Handle, area, &error), &error);
        }

        public void SetArea(Area area, float cost = 1, bool closed = false)
        {
            ErrorReport error;
            Check(Native.throng_set_area(Handle, area, cost, (byte)(closed ? 1 : 0), &error), &error);
        }

        public Gate AddGate(GateDef def)
        {
            ErrorReport error;
            Gate gate;
            Check(Native.throng_add_gate(Handle, &def, &gate, &error), &error);
            return gate;
        }

        public void SetGateRate(Gate gate, double rate)
        {
            ErrorReport error;
            Check(Native.throng_set_gate_rate(Handle, gate, rate, &error), &error);
        }

        public void RemoveGate(Gate gate)
        {
            ErrorReport error;
            Check(Native.throng_remove_gate(Handle, gate, &error), &error);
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
