using System;
using System.Collections.Generic;
using System.Linq;
using static Throng.Tests.Court;

namespace Throng.Tests
{
    static class NavigationTests
    {
        static Goal[] Point(double x, double y) => new[] { new Goal { Corner = new Double3(x, y, 0), Opposite = new Double3(x, y, 0) } };

        static AreaDef Gap()
        {
            var def = AreaDef.Default();
            def.Corner = new Double3(-50, 600, -10);
            def.Opposite = new Double3(50, 1000, 200);
            return def;
        }

        public static void PathsComeWithTheirCornersLengthsAndCauses()
        {
            using (var court = new Court())
            {
                var paths = new NavPath[3];
                var goals = new[] { new Float3(-500, 300, 0), East, Roof };
                NavCorner[] corners = court.World.FindPaths<Float3>(court.Profile, new[] { West }, goals, paths).ToArray();
                Expect.Equal(string.Join(" ", paths.Select(path => path.Cause)), "None None NoWay");
                Expect.Equal(paths.Sum(path => path.CornerCount), corners.Length);
                Expect.Near(paths[0].Length, 300, 1);
                NavCorner[] detour = corners.Skip((int)paths[1].FirstCorner).Take((int)paths[1].CornerCount).ToArray();
                Expect.Near(detour.Max(corner => corner.Point.Y), 650, 50);
                Expect.Near(detour.Last().Point.X, East.X, 5);
                Expect.Throws<ArgumentException>("goals has 3 elements, but needs 2",
                                                 () => court.World.FindPaths<Float3>(court.Profile, new[] { West }, goals, new NavPath[2]));
            }
        }

        public static void NearestPointsAreInTheSpaceThatTheyWereAskedIn()
        {
            using (var court = new Court())
            {
                var nearest = new Float3[2];
                var found = new Flag[2];
                var points = new[] { new Float3(2, 1, -5), new Float3(2, 50, -5) };
                court.World.FindNearestPoints<Float3>(court.Profile, points, 200, nearest, found, AxisSpace.Unity);
                Expect.That(found[0] && !found[1], "only the lower point is near the mesh");
                Expect.Near(nearest[0].Y, 0, 0.05);
                Expect.Near(nearest[0].Z, -5, 0.05);
                Expect.Near(nearest[1].Y, 50, 1e-3);
            }
        }

        public static void RandomPointsCanBeReachedAndFollowTheirSeed()
        {
            using (var court = new Court())
            {
                Float3[] points = new Float3[200], others = new Float3[200];
                var found = new Flag[200];
                court.World.PickReachablePoints<Float3>(court.Profile, new[] { West }, 10000, 1, points, found);
                Expect.That(found.All(each => each) && points.All(point => court.Reaches(West, point)), "all can be reached");
                Expect.Near(points.Count(point => point.X > 0), 100, 40);
                court.World.PickReachablePoints<Float3>(court.Profile, new[] { West }, 10000, 2, others, found);
                Expect.That(!points.SequenceEqual(others), "another seed gives other points");
            }
        }

        public static void ARayAlongTheMeshStopsShortOfAWall()
        {
            using (var court = new Court())
            {
                var hits = new NavHit[2];
                court.World.CastNavRays<Float3>(court.Profile, new[] { West, Sky }, new[] { East }, hits);
                Expect.That(hits[0].OnMesh && hits[0].Blocking && !hits[1].OnMesh, "the wall blocks, and the sky has no mesh");
                Expect.Near(hits[0].Point.X, -50, 40);
                Expect.Near(hits[0].Normal.X, -1, 0.05);
            }
        }

        public static void TheMeshListsItsIslandsAndAreas()
        {
            using (var court = new Court())
            {
                Area door = court.World.AddArea(Gap());
                ReadOnlySpan<Double3> lent;
                NavPolygon[] polygons = court.World.GetNavMesh(court.Profile, out lent).ToArray();
                Double3[] vertices = lent.ToArray();
                Expect.Equal(polygons.Sum(polygon => polygon.VertexCount), vertices.Length);
                Expect.That(polygons.Any(polygon => polygon.Island > 0 && Math.Abs(vertices[polygon.FirstVertex].Z - Roof.Z) < 5),
                            "the roof is an island");
                Expect.That(polygons.Any(polygon => polygon.Area == door), "the door has polygons");
            }
        }

        public static void ADoorClosesOpensAndGoes()
        {
            using (var court = new Court())
            {
                AreaDef def = Gap();
                def.Closed = true;
                Area door = court.World.AddArea(def);
                Expect.That(!court.Reaches(West, East), "it starts closed");
                court.World.SetArea(door, cost: 5);
                Expect.That(court.Reaches(West, East), "it opens");
                court.World.SetArea(door, closed: true);
                Expect.That(!court.Reaches(West, East), "it closes");
                court.World.RemoveArea(door);
                Expect.That(court.Reaches(West, East), "it is gone");
            }
        }

        public static void ALadderLeadsToARoofUntilItIsRemoved()
        {
            using (var court = new Court())
            {
                var def = LinkDef.Default();
                def.Kind = Travel.Ladder;
                def.From = new Double3(700, -440, 0);
                def.To = new Double3(700, -560, 300);
                Link ladder = court.World.AddLink(def);
                NavCorner[] corners = court.World.FindPaths<Float3>(court.Profile, new[] { East }, new[] { Roof }, new NavPath[1]).ToArray();
                Expect.Equal(corners.Single(corner => corner.Travel == Travel.Ladder).Link, ladder);

                court.World.RemoveLink(ladder);
                court.World.Write<Float3>(Field.Destination, court.Walker, new[] { Roof });
                Expect.Equal(court.Run(8).Single(each => each.Kind == EventKind.Unreachable).Cause, Cause.NoWay);
                Expect.Equal(court.Read<Cause>(Field.Unreachable, NumberType.Uint32), Cause.NoWay);
            }
        }

        public static void FollowersHeedAChangedRouteAndStopWhenItIsRemoved()
        {
            using (var court = new Court())
            {
                Route route = court.World.AddRoute(Point(-500, -800));
                court.Follow(route);
                court.Run(0.5);
                Expect.That(court.Feet.Y < -50, "it goes south");
                court.World.ChangeRoute(route, RouteDef.Default(), Point(-500, 900));
                court.Run(1.2);
                court.World.RemoveRoute(route);
                court.Run(2);
                Expect.Near(court.Feet.Y, 350, 350);
                Expect.Near(court.Read<Float3>(Field.Velocity, NumberType.Float).Y, 0, 0);
            }
        }

        public static void ARouteMayLeadToACharacter()
        {
            using (var court = new Court())
            {
                var def = RouteDef.Default();
                def.Quarry = court.World.AddCharacters<Float3>(court.Profile, new[] { East })[0];
                def.QuarryReach = 200;
                court.Follow(court.World.AddRoute(def));
                court.Run(6);
                Expect.Near(court.Feet.X, East.X, 200);
                Expect.Near(court.Feet.Y, East.Y, 200);
            }
        }

        public static void ASavedBakeServesOnlyTheSameLevel()
        {
            using (Court first = new Court(), second = new Court())
            {
                first.World.BakeNavigation(first.Profile);
                byte[] bake = first.World.SaveNavigation();
                Expect.That(second.World.SaveNavigation().Length < bake.Length, "the second has no tiles");
                second.World.LoadNavigation(bake);
                Expect.That(second.World.SaveNavigation().SequenceEqual(bake), "the second has them all");
                second.World.RemoveBody(second.Wall);
                Expect.Equal(Expect.Throws<ThrongException>("stale", () => second.World.LoadNavigation(bake)).Status, Status.BadBake);
            }
        }

        public static void ABakeThatItsProgressStopsCanBeFinishedLater()
        {
            var def = WorldDef.Default();
            def.Threads = 1;
            using (var world = new World(def))
            {
                world.AddBody(world.AddBox(new Double3(0, 0, -10), new Double3(50000, 50000, 0)));
                Profile profile = world.AddProfile(ProfileDef.Default());
                Expect.Equal(Expect.Throws<ThrongException>("cancelled", () => world.BakeNavigation(profile, (done, total) => false)).Status,
                             Status.Cancelled);
                Expect.Throws<TimeoutException>("too slow", () => world.BakeNavigation(profile, (done, total) => { throw new TimeoutException("too slow"); }));

                var left = new List<long>();
                world.BakeNavigation(profile, (done, total) =>
                {
                    GC.Collect();
                    left.Add(total - done);
                    return true;
                });
                Expect.That(left.First() > 0 && left.Last() == 0, "it counts down to nothing");
            }
        }
    }
}
