using System.Linq;

namespace Throng.Tests
{
    static class WorldTests
    {
        static Hit Drop(World world, double x)
        {
            var hits = new Hit[1];
            world.Sweep(new[] { new Query { Start = new Double3(x, 20, 500), End = new Double3(x, 20, -500) } }, hits);
            return hits[0];
        }

        public static void RaysFindMeshesAndHeightfieldsWhereTheyArePut()
        {
            using (var world = new World())
            {
                var corners = new[] { new Float3(0, 0, 5), new Float3(100, 0, 5), new Float3(0, 100, 5) };
                Shape triangle = world.AddMesh<Float3>(corners, new[] { 0, 1, 2 }, materials: new uint[] { 9 });
                Body body = world.AddBody(triangle);
                world.ReleaseShape(triangle);
                Hit hit = Drop(world, 20);
                Expect.That(hit.Blocking && hit.Body == body && hit.Material == 9, "the ray hits the triangle");
                world.PlaceBody(body, BodyPose.At(new Double3(0, 0, 30)));
                Expect.Near(Drop(world, 20).ImpactPoint.Z, 35, 0.01);
                world.RemoveBody(body);

                world.AddBody(world.AddHeightfield(new float[] { 0, 50, 50, 0, 50, 50 }, 3, new Double2(100, 100), new byte[] { 0, 1 }));
                Expect.Near(Drop(world, 40).ImpactPoint.Z, 20, 0.01);
                Expect.That(!Drop(world, 150).Blocking, "the ray goes through the hole");
            }
        }

        public static void AMovingBodyCarriesItsRider()
        {
            using (var stage = new Stage())
            {
                var def = BodyDef.Default();
                def.Shape = stage.World.AddBox(new Double3(-100, -100, 0), new Double3(100, 100, 50));
                def.Moving = true;
                Body lift = stage.World.AddBody(def);
                stage.World.Write<Float3>(Field.Position, stage.Crowd, new[] { new Float3(0, 0, 52) });
                stage.Run(1);
                stage.World.MoveBodies(new[] { lift }, new[] { BodyPose.At(new Double3(30, 0, 0)) });
                stage.Run(1);
                Expect.Near(stage.Feet.X, 30, 0.01);
                Expect.Equal(stage.First<Body>(Field.FloorBody, NumberType.Uint32), lift);
            }
        }

        public static void WaterComesAndGoes()
        {
            using (var stage = new Stage())
            {
                var def = VolumeDef.Default();
                def.Corner = new Double3(-500, -500, 0);
                def.Opposite = new Double3(500, 500, 500);
                Volume pool = stage.World.AddVolume(def);
                def.Water = true;
                stage.World.ChangeVolume(pool, def);
                stage.Run(2);
                Expect.Equal(stage.First<Mode>(Field.Mode, NumberType.Uint32), Mode.Swimming);
                stage.World.RemoveVolume(pool);
                stage.Run(30);
                Expect.Equal(stage.First<Mode>(Field.Mode, NumberType.Uint32), Mode.Walking);
            }
        }

        public static void PushesAndSourcesMoveCharacters()
        {
            using (var stage = new Stage())
            {
                var hits = new Hit[1];
                stage.World.MoveCharacters<Float3>(stage.Crowd, new[] { new Float3(0, 0, -50) }, false, hits);
                Expect.Equal(hits[0].Body, stage.Floor);
                stage.World.KnockBack<Float3>(stage.Crowd, new[] { new Float3(100, 0, 0) }, 1);
                stage.Run(70);
                Expect.Near(stage.Feet.X, 100, 3);

                var def = MotionDef.Default();
                def.Kind = MotionKind.MoveTo;
                def.Id = 4;
                def.Finish = Finish.Set;
                stage.World.StartMotion(stage.Crowd, def, new[] { new CurveKey(), new CurveKey { Time = 1, Value = 0.5F } });
                stage.World.RetargetMotion<Float3>(stage.Crowd, 4, new[] { new Float3(-500, 0, 0) });
                stage.Run(30);
                stage.World.StopMotion(stage.Crowd, 4);
                stage.Run(30);
                Expect.Near(stage.Feet.X, -50, 5);
            }
        }

        public static void AKneeBendsForward()
        {
            using (var world = new World())
            {
                var leg = new Leg { Hip = new Float3(0, 0, 80), UpperLength = 50, LowerLength = 50 };
                leg.Knee = new Float3(0, 0, 40);
                leg.KneeLead = (float)Limits.KneeLead;
                leg.Facing = new Float3(1, 0, 0);
                var poses = new LegPose[1];
                world.SolveLegs(new[] { leg }, poses);
                Expect.Near(poses[0].Knee.X, 30, 0.01);
            }
        }

        public static void EmittedPedestriansReachTheirGoalAndLeave()
        {
            using (var stage = new Stage(0, ProfileDef.Preset("pedestrian"), WorldDef.Default()))
            {
                var exit = new Goal { Corner = new Double3(300, -100, -10), Opposite = new Double3(400, 100, 100) };
                var def = EmitterDef.Default();
                def.Profile = stage.Profile;
                def.Route = stage.World.AddRoute(new[] { exit }, leaveOnArrival: true);
                def.Rate = 0;
                def.Limit = 3;
                stage.World.BakeNavigation(stage.Profile);
                stage.World.SetEmitterRate(stage.World.AddEmitter<Float3>(def, new Float3[1]), 1);
                int arrivals = 0;
                for (int tick = 0; tick < 600; ++tick)
                {
                    stage.Run(1);
                    arrivals += stage.World.GetEvents().ToArray().Count(each => each.Kind == EventKind.Arrived);
                }
                Expect.Equal(arrivals, 3);
                Expect.Equal(stage.World.GetCharacters().Length, 0);
            }
        }

        public static void ARestoredWorldReplaysTheSameBits()
        {
            using (Stage first = new Stage(20), second = new Stage(20))
            {
                first.Run(10, 1);
                byte[] snapshot = first.World.Save();
                second.World.Restore(snapshot);
                first.Run(10, -1);
                second.Run(10, -1);
                Expect.Equal(second.World.HashState(), first.World.HashState());
                snapshot[snapshot.Length / 2] ^= 1;
                Expect.Equal(Expect.Throws<ThrongException>("snapshot", () => second.World.Restore(snapshot)).Status, Status.BadSnapshot);
            }
        }

        public static void AClientThatMispredictsIsCorrected()
        {
            using (Stage client = new Stage(), server = new Stage())
            {
                var moves = new[] { new SavedMove { Seconds = Stage.Tick, MoveInput = new Float3(1, 0, 0) } };
                server.World.Write<Float3>(Field.Position, server.Crowd, new[] { new Float3(50, 0, 0) });
                byte[] truth = server.World.Save(server.Crowd[0]);
                foreach (Stage stage in new[] { client, server })
                {
                    stage.World.ApplyMoves(stage.Crowd, moves);
                    stage.World.Step(Stage.Tick, stage.Crowd);
                }
                client.World.RecordMoves(client.Crowd, moves);
                var mispredicted = new Flag[1];
                server.World.CheckMoves(server.Crowd, moves, mispredicted);
                Expect.That(mispredicted[0], "the server disagrees");

                client.World.Correct(client.Crowd[0], truth, moves);
                server.World.CheckMoves(server.Crowd, moves, mispredicted);
                Expect.That(!mispredicted[0], "the server agrees with the replay");
                client.World.Restore(client.Crowd[0], truth);
                Expect.Near(client.Feet.X, 50, 0);
            }
        }
    }
}
