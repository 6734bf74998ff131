using System;
using System.Collections.Generic;

namespace Throng.Tests
{
    /// <summary>A floor 20 m square, with one character in the west. A wall parts west from east but for a gap at
    /// its north end, and a hut stands in the east.</summary>
    sealed class Court : IDisposable
    {
        public static readonly Float3 West = new Float3(-500, 0, 0), East = new Float3(500, 0, 0);
        public static readonly Float3 Roof = new Float3(700, -700, 300), Sky = new Float3(0, 0, 5000);

        public Court()
        {
            World.AddBody(World.AddBox(new Double3(-1000, -1000, -10), new Double3(1000, 1000, 0)));
            Wall = World.AddBody(World.AddBox(new Double3(-10, -1000, 0), new Double3(10, 600, 500)));
            World.AddBody(World.AddBox(new Double3(500, -900, 0), new Double3(900, -500, 300)));
            Profile = World.AddProfile(ProfileDef.Default());
            Walker = World.AddCharacters<Float3>(Profile, new[] { West });
        }

        public World World { get; } = new World();
        public Body Wall { get; }
        public Profile Profile { get; }
        public Character[] Walker { get; }

        public Float3 Feet => Read<Float3>(Field.Position, NumberType.Float);

        public T Read<T>(Field field, Layout layout) where T : struct
        {
            var value = new T[1];
            World.Read<T>(field, Walker, value, layout);
            return value[0];
        }

        public bool Reaches(Float3 start, Float3 goal)
        {
            var reachable = new Flag[1];
            World.CheckReachable<Float3>(Profile, new[] { start }, new[] { goal }, reachable);
            return reachable[0];
        }

        public void Follow(Route route) => World.Write<Route>(Field.Route, Walker, new[] { route }, NumberType.Uint32);

        /// <summary>Gives the events of all that time.</summary>
        public List<StepEvent> Run(double seconds)
        {
            var events = new List<StepEvent>();
            for (int tick = 0; tick < seconds / Stage.Tick; ++tick)
            {
                World.Step(Stage.Tick);
                events.AddRange(World.GetEvents().ToArray());
            }
            return events;
        }

        public void Dispose() => World.Dispose();
    }
}
