using System;
using System.Runtime.InteropServices;

namespace Throng.Tests
{
    static class HostTests
    {
        // As a game would keep it.
        [StructLayout(LayoutKind.Sequential)]
        struct Agent
        {
            public int Health;
            public Float3 Input, Position;
            public float Yaw;
        }

        public static void ACrowdRunsStraightFromTheHostsStructsInUnitysAxes()
        {
            var agents = new Agent[1000];
            for (int i = 0; i < agents.Length; ++i) agents[i] = new Agent { Health = i, Input = new Float3(0, 0, 1), Yaw = 7 };
            var unity = new Layout(AxisSpace.Unity);
            using (var stage = new Stage(agents.Length))
            {
                for (int tick = 0; tick < 60; ++tick)
                {
                    stage.World.Write<Agent>(Field.MoveInput, stage.Crowd, agents, unity.At<Agent>(nameof(Agent.Input)));
                    stage.World.Step(Stage.Tick);
                    stage.World.Read<Agent>(Field.Position, stage.Crowd, agents, unity.At<Agent>(nameof(Agent.Position)));
                }
                Expect.Equal(stage.World.GetMoved().Length, agents.Length);
            }
            for (int i = 0; i < agents.Length; ++i)
            {
                Expect.Near(agents[i].Position.Z, 5.17, 0.01);
                Expect.Near(agents[i].Position.X, -2 * i, 1e-3);
                Expect.That(agents[i].Health == i && agents[i].Yaw == 7, "the other members are left alone");
            }
        }

        struct Flagged
        {
            public bool Alive, Selected;
            public Float3 Position;
            public float Health;
        }

        public static void AMemberIsFoundAfterBools()
        {
            var agents = new[] { new Flagged { Alive = true, Selected = false, Position = new Float3(9, 9, 9), Health = 100 } };
            using (var stage = new Stage(agents.Length))
                stage.World.Read<Flagged>(Field.Position, stage.Crowd, agents, new Layout().At<Flagged>(nameof(Flagged.Position)));
            Expect.Near(agents[0].Position.X, 0, 1e-3);
            Expect.That(agents[0].Alive && agents[0].Health == 100, "the other members are left alone");
        }

        public static void AFrameMakesNoGarbage()
        {
            using (var stage = new Stage(10))
            {
                var values = new Float3[10];
                long before = 0;
                for (int tick = 0; tick < 100; ++tick)
                {
                    if (tick == 50) before = GC.GetAllocatedBytesForCurrentThread();
                    stage.World.Write<Float3>(Field.MoveInput, stage.Crowd, values);
                    stage.World.Step(Stage.Tick);
                    stage.World.Read<Float3>(Field.Velocity, stage.Crowd, values);
                    stage.World.GetEvents();
                }
                Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
            }
        }

        public static void PosesConvertFromGodotsAxes()
        {
            BodyPose pose = Spaces.Pose(BodyPose.At(new Double3(1, 2, -3)), AxisSpace.Godot, AxisSpace.Native);
            Expect.Equal(pose.Position, new Double3(300, -100, 200));
            Expect.Near(pose.Rotation.W, 1, 0);
            Expect.Near(Spaces.Vector(pose.Position, AxisSpace.Native, AxisSpace.Godot).Z, -3, 0);
            Expect.Near(Spaces.Direction(new Double3(0, 1, 0), AxisSpace.Godot, AxisSpace.Native).Z, 1, 0);
        }

        public static unsafe void TheHostsThreadsGiveTheSameBits()
        {
            int calls = 0;
            ParallelForCallback halves = (context, job, jobContext, count) =>
            {
                ++calls;
                var run = Marshal.GetDelegateForFunctionPointer<JobCallback>(job);
                var middle = new UIntPtr((ulong)count / 2);
                var other = System.Threading.Tasks.Task.Run(() => run(jobContext, UIntPtr.Zero, middle, 1));
                run(jobContext, middle, count, 0);
                other.Wait();
            };
            var def = WorldDef.Default();
            def.Threads = 2;
            def.ParallelFor = Marshal.GetFunctionPointerForDelegate(halves);
            using (Stage hosted = new Stage(1000, ProfileDef.Default(), def), plain = new Stage(1000))
            {
                hosted.Run(10, 1);
                plain.Run(10, 1);
                Expect.Equal(hosted.World.HashState(), plain.World.HashState());
                Expect.Equal(hosted.World.GetInfo().Threads, 2U);
            }
            Expect.That(calls >= 10, "each step used the callback");
            GC.KeepAlive(halves);
        }

        public static void TheThreadPoolGivesTheSameBits()
        {
            var def = ThreadPoolScheduler.Serve(WorldDef.Default(), 3);
            using (Stage pooled = new Stage(3000, ProfileDef.Default(), def), plain = new Stage(3000))
            {
                GC.Collect();
                pooled.Run(30, 1);
                plain.Run(30, 1);
                Expect.Equal(pooled.World.HashState(), plain.World.HashState());
                Expect.Equal(pooled.World.GetInfo().Threads, 3U);
            }
        }

        public static void ATransformIsPartOfTheWayThroughTheStep()
        {
            using (var stage = new Stage())
            {
                stage.Run(10, 1);
                var matrix = new float[16];
                stage.World.ReadTransforms<float>(stage.Crowd, 0, matrix);
                Expect.Equal(matrix[12], (float)stage.First<Double3>(Field.PreviousPosition, NumberType.Double).X);
                Expect.That(matrix[12] > 0 && matrix[12] < stage.Feet.X, "it lies behind the feet");
            }
        }

        public static void AnArrayThatIsTooSmallIsRefused()
        {
            using (var stage = new Stage(3))
            {
                World world = stage.World;
                Expect.Throws<ArgumentException>("has 1 elements, but needs 3", () => world.Read<Float3>(Field.Position, stage.Crowd, new Float3[1]));
                Expect.Throws<ArgumentException>("no room", () => world.Read<Float3>(Field.Rotation, stage.Crowd, new Float3[3]));
                Expect.Throws<ArgumentException>("no room", () => world.Read<Agent>(Field.Position, stage.Crowd, new Agent[3], new Layout(offset: 24)));
                Expect.Throws<ArgumentException>("NumberType.Double", () => world.Read<Double3>(Field.Position, stage.Crowd, new Double3[3]));
                Expect.Throws<ArgumentException>("hits", () => world.Sweep(new Query[2], new Hit[1]));
            }
        }

        public static void ARefusalCarriesItsStatusAndReason()
        {
            var stage = new Stage();
            Expect.Equal(Expect.Throws<ThrongException>("seconds", () => stage.World.Step(-1)).Status, Status.InvalidArgument);
            Expect.Throws<ThrongException>("pigeon", () => ProfileDef.Preset("pigeon"));
            stage.World.RemoveCharacters(stage.Crowd);
            Expect.Equal(Expect.Throws<ThrongException>("characters", () => stage.Run(1)).Status, Status.StaleHandle);
            stage.Dispose();
            stage.Dispose();
            Expect.Throws<ObjectDisposedException>("World", () => stage.World.Step(0));
        }
    }
}
