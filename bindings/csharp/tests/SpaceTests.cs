using System;

namespace Throng.Tests
{
    static class SpaceTests
    {
        public static void AWorldGivesDefaultsInItsOwnUnit()
        {
            using (var world = new World(AxisSpace.Godot))
            {
                Expect.Near(ProfileDef.Default(world).Radius, 0.34, 1e-6);
                Expect.Near(ProfileDef.Preset("pedestrian", world).WalkSpeed, ProfileDef.Preset("pedestrian").WalkSpeed / 100, 1e-6);
                Expect.Near(HeightfieldDef.Default(world).Spacing.X, HeightfieldDef.Default().Spacing.X / 100, 1e-6);
                Expect.Near(VolumeDef.Default(world).TerminalSpeed, VolumeDef.Default().TerminalSpeed / 100, 1e-6);
                Expect.Near(MotionDef.Default(world).Radius, MotionDef.Default().Radius / 100, 1e-6);
                Expect.Near(LinkDef.Default(world).ClimbSpeed, 2, 1e-6);
                Expect.Near(GateDef.Default(world).Height, 2, 1e-6);
                Expect.Equal(ActionDef.Default(world).Motion.Unit, 100.0);
                Expect.Throws<ThrongException>("unit", () => world.AddProfile(ProfileDef.Default()));
                Expect.Throws<ThrongException>("pigeon", () => ProfileDef.Preset("pigeon", world));
            }
            Expect.Throws<ArgumentNullException>("world", () => ProfileDef.Default(null));
            Expect.Throws<ThrongException>("space", () => new World((AxisSpace)99).Dispose());
        }

        public static void ArraysAndStructsAreInTheSpaceOfTheirWorld()
        {
            using (var world = new World(AxisSpace.Unity))
            {
                world.AddBody(world.AddHeightfield(new float[4], 2, new Double2(10, 10)));
                Float3[] feet = { new Float3(1, 0, 4) };
                Character[] crowd = world.AddCharacters<Float3>(world.AddProfile(ProfileDef.Default(world)), feet);
                Expect.Near(world.Cast(new Query { Start = new Double3(1, 1, 0), End = new Double3(1, 1, 9) }).ImpactPoint.Z, 3.66, 0.01);
                world.ApplyActions(crowd[0], new[] { MoveAction.KnockBack(0, new Double3(0, 0, 1), 0.5) });
                for (int tick = 0; tick < 30; ++tick) world.Step(Stage.Tick);
                world.Read<Float3>(Field.Position, crowd, feet);
                Expect.Near(feet[0].Z, 5, 0.01);
                world.Read<Float3>(Field.Position, crowd, feet, AxisSpace.Centimetres);
                Expect.Near(feet[0].X, 500, 1);
                Expect.Near(feet[0].Y, -100, 1);
                Expect.Throws<ThrongException>("unit", () => world.ApplyActions(crowd[0], new[] { MoveAction.StartMotion(0, MotionDef.Default()) }));
            }
        }

        public static void AScaleChangesItsAxesButNotItsSignsOrUnit() =>
            Expect.Equal(Spaces.Scale(new Double3(1, 2, 3), AxisSpace.Unity, AxisSpace.Centimetres), new Double3(3, 1, 2));
    }
}
