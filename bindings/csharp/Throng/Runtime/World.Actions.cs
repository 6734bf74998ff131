using System;
using static Throng.ThrongException;

namespace Throng
{
    public sealed unsafe partial class World
    {
        // Kept between calls, so that they make no garbage. One array holds every curve, so one pin serves for all.
        ActionDef[] actionDefs = Array.Empty<ActionDef>();
        CurveKey[] actionKeys = Array.Empty<CurveKey>();

        /// <summary>Makes all of these calls in order, or none. Client and server each do so just before ApplyMoves.</summary>
        public void ApplyActions(Character character, ReadOnlySpan<MoveAction> actions)
        {
            ReserveFor(actions);
            ErrorReport error;
            fixed (ActionDef* defs = actionDefs)
            fixed (CurveKey* keys = actionKeys)
            {
                Define(actions, keys);
                Check(Native.throng_apply_actions(Handle, character, defs, Count(actions), &error), &error);
            }
        }

        /// <summary>As Correct, but before each move it applies the actions that have its sequence.</summary>
        public void Correct(Character character, ReadOnlySpan<byte> snapshot, Span<SavedMove> moves,
                            ReadOnlySpan<MoveAction> actions)
        {
            ReserveFor(actions);
            ErrorReport error;
            fixed (byte* bytes = snapshot)
            fixed (SavedMove* replayed = moves)
            fixed (ActionDef* defs = actionDefs)
            fixed (CurveKey* keys = actionKeys)
            {
                Define(actions, keys);
                Check(Native.throng_correct_with_actions(Handle, character, bytes, Count(snapshot), replayed,
                                                         (UIntPtr)moves.Length, defs, Count(actions), &error), &error);
            }
        }

        void ReserveFor(ReadOnlySpan<MoveAction> actions)
        {
            int keys = 0;
            for (int i = 0; i < actions.Length; ++i)
            {
                MoveAction action = actions[i];
                if (action.Curve != null) keys = checked(keys + action.Curve.Length);
            }
            Spans.Reserve(ref actionDefs, actions.Length);
            Spans.Reserve(ref actionKeys, keys);
        }

        /// <summary>Fills both arrays. `pinnedKeys` is the start of actionKeys.</summary>
        void Define(ReadOnlySpan<MoveAction> actions, CurveKey* pinnedKeys)
        {
            var defaults = ActionDef.Default(this);
            int used = 0;
            for (int i = 0; i < actions.Length; ++i)
            {
                MoveAction action = actions[i];
                ActionDef def = defaults;
                def.Sequence = action.Sequence;
                def.Kind = action.Kind;
                def.Field = action.Field;
                def.Value = action.Value;
                def.Seconds = action.Seconds;
                def.Motion.Id = action.Motion.Id;
                if (action.Kind == ActionKind.StartMotion)
                {
                    CurveKey[] curve = action.Curve ?? Array.Empty<CurveKey>();
                    curve.CopyTo(actionKeys, used);
                    def.Motion = action.Motion;
                    def.Motion.Curve = pinnedKeys + used;
                    def.Motion.CurveKeys = (uint)curve.Length;
                    used += curve.Length;
                }
                actionDefs[i] = def;
            }
        }
    }
}
