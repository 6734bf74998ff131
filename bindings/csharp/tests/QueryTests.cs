using System;
using System.Linq;

namespace Throng.Tests
{
    static class QueryTests
    {
        // Through the stage's row of characters, whose radius is 34 cm.
        static readonly Query Shot = new Query { Start = new Double3(0, -200, 88), End = new Double3(0, 900, 88) };

        static Body AddWall(World world) => world.AddBody(world.AddBox(new Double3(-100, 290, 0), new Double3(100, 310, 200)));

        public static void ACastMeetsWhatItIsAmongButNotWhomItIgnores()
        {
            using (var stage = new Stage(4))
            {
                Body wall = AddWall(stage.World);
                Expect.Equal(stage.World.Cast(Shot).Character, stage.Crowd[0]);
                Expect.Equal(stage.World.Cast(Shot, Among.Bodies).Body, wall);
                Expect.Near(stage.World.Cast(Shot, ignored: stage.Crowd[0]).Distance, 366, 0.2);

                var hits = new Hit[2];
                Query[] shots = { Shot, Shot };
                stage.World.Cast(shots, hits);
                Expect.Near(hits[1].Distance, 166, 0.2);
                stage.World.Cast(shots, hits, Among.All, new[] { stage.Crowd[0] });
                Expect.That(hits.All(hit => hit.Character == stage.Crowd[1]), "one is ignored by all");
                stage.World.Cast(shots, hits, Among.All, new[] { default(Character), stage.Crowd[0] });
                Expect.That(hits.Select(hit => hit.Character).SequenceEqual(stage.Crowd.Take(2)), "each ignores its own");
            }
        }

        public static void AnOverlapListsTouchesQueryByQueryAndNearestFirst()
        {
            using (var stage = new Stage(4))
            {
                Body wall = AddWall(stage.World);
                var blast = new Query { Start = new Double3(0, 600, 150), End = new Double3(0, 600, 150), Radius = 50 };
                var counts = new int[2];
                QueryTouch[] touches = stage.World.Overlap(new[] { Shot, blast }, counts).ToArray();
                Expect.Equal(string.Join(" ", counts), "5 1");
                Expect.Equal(touches[2].Body, wall);
                Expect.Near(touches[2].Distance, 490, 0.2);
                Expect.Equal(touches[5].Character, stage.Crowd[3]);
                touches = stage.World.Overlap(Shot, Among.Characters, stage.Crowd[0]).ToArray();
                Expect.That(touches.Select(touch => touch.Character).SequenceEqual(stage.Crowd.Skip(1)), "it pierces the rest");
            }
        }

        public static void TheNearestCharactersKeepToTheirCountRangeAndLayers()
        {
            using (var stage = new Stage(4))
            {
                World world = stage.World;
                Float3[] point = { new Float3(0, 450, 88) };
                var counts = new int[1];
                QueryTouch[] touches = world.FindNearestCharacters<Float3>(point, counts, most: 9, range: 120).ToArray();
                Expect.Equal(counts[0], 2);
                Expect.Equal(touches[0].Character, stage.Crowd[2]);
                Expect.Near(touches[1].Distance, 116, 0.01);
                touches = world.FindNearestCharacters<Float3>(point, counts, ignored: new[] { stage.Crowd[2] }).ToArray();
                Expect.Equal(touches.Single().Character, stage.Crowd[3]);
                Expect.Equal(world.FindNearestCharacters<Float3>(point, counts, ignoredLayers: uint.MaxValue).Length, 0);
            }
        }

        public static void ABadQueryIsRefused()
        {
            using (var stage = new Stage(3))
            {
                World world = stage.World;
                Query[] shots = { Shot, Shot };
                Expect.Throws<ArgumentException>("hits has 1", () => world.Cast(shots, new Hit[1]));
                Expect.Throws<ArgumentException>("ignored has 3", () => world.Cast(shots, new Hit[2], Among.All, stage.Crowd));
                Expect.Throws<ArgumentException>("counts has 3", () => world.Overlap(shots, new int[3]));
                Expect.Throws<ThrongException>("among", () => world.Overlap(Shot, (Among)9));
                Expect.Throws<ArgumentException>("most", () => world.FindNearestCharacters<Float3>(new Float3[1], new int[1], -1));
                Expect.Throws<ThrongException>("range", () => world.FindNearestCharacters<Float3>(new Float3[1], new int[1], 1, -1));
            }
        }
    }
}
