namespace Throng
{
    /// <summary>Conversion between spaces, for values that are not in the world's. Here Native is Centimetres.</summary>
    public static unsafe class Spaces
    {
        /// <summary>A position, velocity, force or impulse.</summary>
        public static Double3 Vector(Double3 value, AxisSpace from, AxisSpace to)
        {
            Convert(Quantity.Vector, &value, from, to);
            return value;
        }

        /// <summary>A normal or an input, which has no unit.</summary>
        public static Double3 Direction(Double3 value, AxisSpace from, AxisSpace to)
        {
            Convert(Quantity.Direction, &value, from, to);
            return value;
        }

        /// <summary>A factor for each axis, such as a body's scale.</summary>
        public static Double3 Scale(Double3 value, AxisSpace from, AxisSpace to)
        {
            Convert(Quantity.Scale, &value, from, to);
            return value;
        }

        public static BodyPose Pose(BodyPose value, AxisSpace from, AxisSpace to)
        {
            Convert(Quantity.Vector, &value.Position, from, to);
            Convert(Quantity.Rotation, &value.Rotation, from, to);
            return value;
        }

        static void Convert(Quantity quantity, void* numbers, AxisSpace from, AxisSpace to)
        {
            var source = new Source { Data = numbers, Type = NumberType.Double, Space = from };
            var target = new Target { Data = numbers, Type = NumberType.Double, Space = to };
            ErrorReport error;
            ThrongException.Check(Native.throng_convert(quantity, source, target, (System.UIntPtr)1, &error), &error);
        }
    }
}
