using System;
using System.Linq;

namespace Throng.Tests
{
    static class LevelTests
    {
        static readonly Double3 Origin = new Double3(0, 0, 0);
        static readonly Float3[] Cube =
            Enumerable.Range(0, 8).Select(i => new Float3(i % 2 * 100 - 50, i / 2 % 2 * 100 - 50, i / 4 * 100 - 50)).ToArray();

        public static void ASolidStopsARayWhereItsTrianglesAre()
        {
            ExpectTop(world => world.AddSphere(new Double3(0, 0, 20), 50), 70);
            ExpectTop(world => world.AddCapsule(Origin, new Double3(0, 0, 100), 30), 130);
            ExpectTop(world => world.AddConvex<Float3>(Cube), 50);
        }

        public static void AMeshIsHollowUnlessItIsSolid()
        {
            foreach (bool solid in new[] { false, true })
            {
                using (var world = new World())
                {
                    Double3[] corners = world.GetTriangles(world.AddConvex<Float3>(Cube)).ToArray();
                    Expect.Equal(corners.Length, 36);
                    world.AddBody(world.AddMesh<Double3>(corners, Enumerable.Range(0, 36).ToArray(), NumberType.Double, solid: solid));
                    Expect.Equal<bool>(world.Cast(new Query { Radius = 5 }).StartOverlap, solid);
                }
            }
        }

        public static void ASurfaceCarriesAndSlips()
        {
            using (Stage belt = new Stage(), road = new Stage(), ice = new Stage())
            {
                belt.World.SetSurface(belt.Floor, new Double3(120, 0, 0));
                belt.Run(60);
                Expect.Near(belt.Feet.X, 120, 5);
                ice.World.SetSurface(ice.Floor, friction: 0.1);
                road.Run(6, 1);
                ice.Run(6, 1);
                Expect.Near(ice.Feet.X / road.Feet.X, 0.1, 0.001);
            }
        }

        public static void TriggersReportWhoEntersAndLeaves()
        {
            using (var stage = new Stage(3))
            {
                var def = TriggerDef.Default();
                def.Pose = BodyPose.At(new Double3(0, 0, 88));
                def.Radius = 20;
                Trigger ball = stage.World.AddTrigger(def);
                Expect.Equal(Heard(stage, ball), "0 TriggerEntered");
                stage.World.PlaceTrigger(ball, BodyPose.At(new Double3(0, 400, 88)));
                Expect.Equal(Heard(stage, ball), "0 TriggerLeft, 2 TriggerEntered");
                stage.World.MoveTriggers(new[] { ball }, new[] { def.Pose });
                Expect.Equal(Heard(stage, ball), "0 TriggerEntered, 1 TriggerEntered, 1 TriggerLeft, 2 TriggerLeft");
                stage.World.RemoveTrigger(ball);
                Expect.Equal(Heard(stage, ball), "0 TriggerLeft");
                Expect.Throws<ThrongException>("trigger", () => stage.World.RemoveTrigger(ball));
                Expect.Throws<ThrongException>("trigger", () => stage.World.PlaceTrigger(ball, def.Pose));
                Expect.Throws<ArgumentException>("poses has 2", () => stage.World.MoveTriggers(new[] { ball }, new BodyPose[2]));
                def.Radius = -1;
                Expect.Throws<ThrongException>("radius", () => stage.World.AddTrigger(def));
            }
        }

        public static void ABadSolidOrSurfaceIsRefused()
        {
            using (var stage = new Stage())
            {
                World world = stage.World;
                Expect.Throws<ThrongException>("radius", () => world.AddSphere(Origin, -1));
                Expect.Throws<ThrongException>("radius", () => world.AddCapsule(Origin, Origin, double.NaN));
                Expect.Throws<ThrongException>("plane", () => world.AddConvex<Float3>(Cube.Take(4).ToArray()));
                Expect.Throws<ThrongException>("shape", () => world.GetTriangles(default(Shape)));
                Expect.Throws<ThrongException>("friction", () => world.SetSurface(stage.Floor, friction: -1));
            }
        }

        static void ExpectTop(Func<World, Shape> make, double top)
        {
            using (var world = new World())
            {
                Shape shape = make(world);
                world.AddBody(shape);
                Expect.Near(world.Cast(new Query { Start = new Double3(1, 1, 500), End = new Double3(1, 1, 0) }).ImpactPoint.Z, top, 0.6);
                Expect.Near(world.GetTriangles(shape).ToArray().Max(corner => corner.Z), top, 0.6);
            }
        }

        static string Heard(Stage stage, Trigger trigger)
        {
            stage.Run(1);
            return string.Join(", ", stage.World.GetEvents().ToArray().Where(each => each.Id == trigger.Number)
                .Select(each => $"{Array.IndexOf(stage.Crowd, each.Character)} {each.Kind}").OrderBy(text => text, StringComparer.Ordinal));
        }
    }
}
