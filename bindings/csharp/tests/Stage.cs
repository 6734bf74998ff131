using System;
using System.Linq;

namespace Throng.Tests
{
    /// <summary>A row of characters along Y, 2 m apart, on a floor.</summary>
    sealed class Stage : IDisposable
    {
        public const double Tick = 1.0 / 60;

        public Stage(int count = 1) : this(count, ProfileDef.Default(), WorldDef.Default()) { }

        public Stage(int count, ProfileDef profile, WorldDef def)
        {
            World = new World(def);
            Floor = World.AddBody(World.AddBox(new Double3(-1000, -1000, -10), new Double3(1000, 1000 + 200 * count, 0)));
            Profile = World.AddProfile(profile);
            Crowd = World.AddCharacters<Float3>(Profile, Enumerable.Range(0, count).Select(i => new Float3(0, 200 * i, 0)).ToArray());
        }

        public World World { get; }
        public Body Floor { get; }
        public Profile Profile { get; }
        public Character[] Crowd { get; }

        public Double3 Feet => First<Double3>(Field.Position, NumberType.Double);

        public T First<T>(Field field, Layout layout) where T : struct
        {
            var values = new T[Crowd.Length];
            World.Read<T>(field, Crowd, values, layout);
            return values[0];
        }

        public void Run(int ticks, float forward = 0)
        {
            for (int tick = 0; tick < ticks; ++tick)
            {
                World.Write<Float3>(Field.MoveInput, Crowd, new[] { new Float3(forward, 0, 0) });
                World.Step(Tick);
            }
        }

        public void Dispose() => World.Dispose();
    }
}
