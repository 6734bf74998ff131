using System;
using System.Linq;

namespace Throng.Tests
{
    static class ActionTests
    {
        public static void ActionsWriteRetargetStopAndKnockBack()
        {
            using (var stage = new Stage(4))
            {
                World world = stage.World;
                var def = MotionDef.Default(world);
                def.Id = 7;
                def.Kind = MotionKind.MoveTo;
                def.Target = new Double3(500, 0, 0);
                def.Duration = 0.5f;
                var leap = MoveAction.StartMotion(0, def);
                world.ApplyActions(stage.Crowd[0], new[] { leap, MoveAction.RetargetMotion(0, 7, new Double3(-100, 0, 0)) });
                world.ApplyActions(stage.Crowd[1], new[] { leap, MoveAction.StopMotion(0, 7) });
                world.ApplyActions(stage.Crowd[2], new[] { MoveAction.KnockBack(0, new Double3(80, 0, 0), 0.5) });
                world.ApplyActions(stage.Crowd[3], new[] { MoveAction.Write(0, Field.Position, new Double3(40, 600, 0)) });
                stage.Run(30);
                var feet = new Float3[4];
                world.Read<Float3>(Field.Position, stage.Crowd, feet);
                double[] wanted = { -100, 0, 80, 40 };
                for (int i = 0; i < 4; ++i) Expect.Near(feet[i].X, wanted[i], 1);
                world.ApplyActions(stage.Crowd[0], new[] { MoveAction.Write(0, Field.Yaw, 90) });
                Expect.Equal(stage.First<float>(Field.Yaw, NumberType.Float), 90f);
            }
        }

        public static void ACorrectionReplaysEachMotionWithItsOwnCurve()
        {
            using (var stage = new Stage())
            {
                Character player = stage.Crowd[0];
                byte[] snapshot = stage.World.Save(player);
                SavedMove[] moves = Enumerable.Range(0, 20).Select(i => new SavedMove { Seconds = Stage.Tick, Sequence = (uint)i }).ToArray();
                MoveAction[] actions = { Dash(5, 0.5f), Dash(15, 2) };
                GC.Collect();
                foreach (SavedMove move in moves)
                {
                    stage.World.ApplyActions(player, actions.Where(action => action.Sequence == move.Sequence).ToArray());
                    stage.World.ApplyMoves(stage.Crowd, new[] { move });
                    stage.World.Step(Stage.Tick);
                }
                double predicted = stage.Feet.X;
                Expect.Near(predicted, 50 + 100, 0.1);
                stage.World.Correct(player, snapshot, moves);
                Expect.Equal(stage.Feet.X, 0.0);
                stage.World.Correct(player, snapshot, moves, actions);
                Expect.Equal(moves[19].Position.X, predicted);
            }
        }

        public static void OneBadActionUndoesTheRest()
        {
            using (var stage = new Stage())
            {
                World world = stage.World;
                ulong before = world.HashState();
                MoveAction[] actions = { MoveAction.Write(0, Field.Yaw, 90), Dash(0, float.NaN) };
                SavedMove[] moves = { new SavedMove { Seconds = Stage.Tick } };
                Expect.Throws<ThrongException>("actions[1]", () => world.ApplyActions(stage.Crowd[0], actions));
                Expect.Throws<ThrongException>("actions[1]", () => world.Correct(stage.Crowd[0], world.Save(stage.Crowd[0]), moves, actions));
                Expect.Equal(world.HashState(), before);
            }
        }

        static MoveAction Dash(uint sequence, float scale)
        {
            var def = MotionDef.Default();
            def.Velocity = new Float3(600, 0, 0);
            return MoveAction.StartMotion(sequence, def, new[] { new CurveKey { Value = scale }, new CurveKey { Time = 1, Value = scale } });
        }
    }
}
