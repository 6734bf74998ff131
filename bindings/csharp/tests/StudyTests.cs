using System;
using System.Linq;

namespace Throng.Tests
{
    static class StudyTests
    {
        static readonly Distribution Wait = new Distribution { Least = 0, Most = 1e4, Mean = 60, Deviation = 30 };

        static int CountAcross(Stage stage, int ticks)
        {
            stage.Run(ticks, 1);
            var feet = new Float3[stage.Crowd.Length];
            stage.World.Read<Float3>(Field.Position, stage.Crowd, feet);
            return feet.Count(place => place.X > 100);
        }

        public static void AGateIsShutOpenedAndRemoved()
        {
            using (var stage = new Stage(4))
            {
                var def = GateDef.Default();
                def.From = new Double3(100, -500, 0);
                def.To = new Double3(100, 900, 0);
                def.Rate = 0;
                Gate gate = stage.World.AddGate(def);
                Expect.Equal(CountAcross(stage, 60), 0);
                stage.World.SetGateRate(gate, 1);
                Expect.Equal(CountAcross(stage, 90), 2);
                stage.World.RemoveGate(gate);
                Expect.Equal(CountAcross(stage, 10), 4);
                Expect.Throws<ThrongException>("gate has been removed", () => stage.World.SetGateRate(gate, 1));
            }
        }

        public static void AWaitIsTheLogNormalDrawOfItsCharacter()
        {
            var waits = new double[20000];
            Distributions.Sample(Wait, 3, waits, DistributionKind.LogNormal);
            Expect.Near(waits.Average(wait => Math.Log(wait)), Math.Log(60) - Math.Log(1.25) / 2, 0.01);
            using (var court = new Court())
            {
                var here = new[] { new Goal { Corner = new Double3(-600, -100, -10), Opposite = new Double3(-400, 100, 100) } };
                var def = RouteDef.Default();
                def.Next = court.World.AddRoute(here);
                def.Wait = Wait;
                def.WaitSeed = 3;
                def.WaitKind = DistributionKind.LogNormal;
                court.Follow(court.World.AddRoute(def, here));
                court.World.Step(Stage.Tick);
                Expect.Equal(court.Read<double>(Field.StartDelay, NumberType.Double), waits[0]);
            }
        }

        public static void APartyIsWrittenReadAndRefused()
        {
            using (var stage = new Stage())
            {
                stage.World.Write<uint>(Field.Party, stage.Crowd, new[] { 1U << 24 }, NumberType.Uint32);
                Expect.Throws<ThrongException>("values[0]",
                                               () => stage.World.Write<uint>(Field.Party, stage.Crowd, new[] { (1U << 24) + 1 }, NumberType.Uint32));
                Expect.Equal(stage.First<uint>(Field.Party, NumberType.Uint32), 1U << 24);
            }
        }

        public static void APriorityGoesUpTo255()
        {
            using (var world = new World())
            {
                var def = ProfileDef.Default();
                Expect.Equal(def.Priority, 0U);
                def.Priority = 255;
                Expect.Equal(world.AddProfile(def).Number, 1U);
                def.Priority = 256;
                Expect.Throws<ThrongException>("priority is 256", () => world.AddProfile(def));
            }
        }
    }
}
