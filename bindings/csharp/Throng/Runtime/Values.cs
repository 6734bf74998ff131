using System;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>A C bool. C#'s own would keep a struct from being blittable.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Flag
    {
        byte value;

        public static implicit operator bool(Flag flag) => flag.value != 0;
        public static implicit operator Flag(bool on) => new Flag { value = (byte)(on ? 1 : 0) };
        public override string ToString() => ((bool)this).ToString();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Float3
    {
        public float X, Y, Z;

        public Float3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Double2
    {
        public double X, Y;

        public Double2(double x, double y) { X = x; Y = y; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Double3
    {
        public double X, Y, Z;

        public Double3(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Double4
    {
        public double X, Y, Z, W;

        public Double4(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }
    }

    public partial struct BodyPose
    {
        /// <summary>With no rotation.</summary>
        public static BodyPose At(Double3 position) =>
            new BodyPose { Position = position, Rotation = new Double4(0, 0, 0, 1) };
    }
}
