namespace Throng
{
    /// <summary>A call that goes with a move: the start of a dash, say. Unlike ActionDef it holds its curve as an array, so
    /// it can wait in a list until the server has answered.</summary>
    public struct MoveAction
    {
        /// <summary>Of its move.</summary>
        public uint Sequence;
        public ActionKind Kind;
        public Field Field;
        public Double4 Value;
        public double Seconds;
        public MotionDef Motion;
        /// <summary>Takes the place of the motion's pointer. It may be null.</summary>
        public CurveKey[] Curve;

        public static MoveAction Write(uint sequence, Field field, double value) =>
            Write(sequence, field, new Double4(value, 0, 0, 0));

        public static MoveAction Write(uint sequence, Field field, Double3 value) => Write(sequence, field, Widened(value));

        public static MoveAction Write(uint sequence, Field field, Double4 value) =>
            new MoveAction { Sequence = sequence, Kind = ActionKind.Write, Field = field, Value = value };

        public static MoveAction StartMotion(uint sequence, MotionDef motion, CurveKey[] curve = null) =>
            new MoveAction { Sequence = sequence, Kind = ActionKind.StartMotion, Motion = motion, Curve = curve };

        public static MoveAction StopMotion(uint sequence, uint id) =>
            new MoveAction { Sequence = sequence, Kind = ActionKind.StopMotion, Motion = new MotionDef { Id = id } };

        public static MoveAction RetargetMotion(uint sequence, uint id, Double3 target) =>
            new MoveAction { Sequence = sequence, Kind = ActionKind.RetargetMotion, Motion = new MotionDef { Id = id }, Value = Widened(target) };

        public static MoveAction KnockBack(uint sequence, Double3 displacement, double seconds) =>
            new MoveAction { Sequence = sequence, Kind = ActionKind.KnockBack, Value = Widened(displacement), Seconds = seconds };

        static Double4 Widened(Double3 value) => new Double4(value.X, value.Y, value.Z, 0);
    }
}
