using System;
using static Throng.ThrongException;

namespace Throng
{
    public sealed unsafe partial class World
    {
        /// <summary>Its events have its Number as their Id.</summary>
        public Trigger AddTrigger(TriggerDef def)
        {
            ErrorReport error;
            Trigger trigger;
            Check(Native.throng_add_trigger(Handle, &def, &trigger, &error), &error);
            return trigger;
        }

        public void RemoveTrigger(Trigger trigger)
        {
            ErrorReport error;
            Check(Native.throng_remove_trigger(Handle, trigger, &error), &error);
        }

        /// <summary>Puts it there at once, passing nobody on the way.</summary>
        public void PlaceTrigger(Trigger trigger, BodyPose pose)
        {
            ErrorReport error;
            Check(Native.throng_place_trigger(Handle, trigger, &pose, &error), &error);
        }

        /// <summary>Sets where they go in the next step. Whoever one passes both enters and leaves it.</summary>
        public void MoveTriggers(ReadOnlySpan<Trigger> triggers, ReadOnlySpan<BodyPose> poses)
        {
            Spans.RequireLength(poses.Length, triggers.Length, nameof(poses));
            ErrorReport error;
            fixed (Trigger* moving = triggers)
            fixed (BodyPose* places = poses)
                Check(Native.throng_move_triggers(Handle, moving, places, Count(triggers), &error), &error);
        }
    }
}
