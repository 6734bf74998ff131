using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>Where the numbers are in each element of an array, and what they mean. The default is floats at
    /// the start, in the world's axes and units.</summary>
    public struct Layout
    {
        public AxisSpace Space;
        public NumberType Type;
        /// <summary>In bytes.</summary>
        public int Offset;

        public Layout(AxisSpace space = AxisSpace.Native, NumberType type = NumberType.Float, int offset = 0)
        {
            Space = space;
            Type = type;
            Offset = offset;
        }

        public static implicit operator Layout(AxisSpace space) => new Layout(space);
        public static implicit operator Layout(NumberType type) => new Layout(AxisSpace.Native, type);

        /// <summary>The same, for one member of each T.</summary>
        public Layout At<T>(string member) where T : struct
        {
            // Marshal.OffsetOf would give the marshalled layout, in which a bool has four bytes.
            FieldInfo field = typeof(T).GetField(member, AnyField) ??
                throw new ArgumentException($"{typeof(T).Name} has no field {member}", nameof(member));
            object marked = default(T);
            field.SetValue(marked, Marked(field.FieldType));
            ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(new ReadOnlySpan<T>(new[] { (T)marked }));
            int offset = 0;
            while (offset < bytes.Length && bytes[offset] == 0) ++offset;
            return new Layout(Space, Type, offset);
        }

        const BindingFlags AnyField = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        /// <summary>A value whose first byte is not zero.</summary>
        static object Marked(Type type)
        {
            if (type == typeof(float)) return float.Epsilon;
            if (type == typeof(double)) return double.Epsilon;
            if (type.IsEnum) return Enum.ToObject(type, 1);
            if (type.IsPrimitive) return Convert.ChangeType(1, type, CultureInfo.InvariantCulture);
            object value = Activator.CreateInstance(type);
            foreach (FieldInfo field in type.GetFields(AnyField)) field.SetValue(value, Marked(field.FieldType));
            return value;
        }
    }

    /// <summary>An array of the host's, checked so that the library stays inside it.</summary>
    unsafe ref struct Elements
    {
        public ReadOnlySpan<byte> Bytes;
        int stride;
        Layout layout;

        /// <summary>`count` elements of `width` numbers, or if `mayRepeat`, a single one for all.</summary>
        public static Elements Of<T>(ReadOnlySpan<T> values, int count, int width, Layout layout, string name,
                                     bool mayRepeat = true) where T : struct
        {
            bool repeats = mayRepeat && values.Length == 1;
            if (!repeats) Spans.RequireLength(values.Length, count, name);
            ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(values);
            if (values.IsEmpty) return new Elements { Bytes = bytes, stride = 0, layout = new Layout(layout.Space, layout.Type) };

            int size = bytes.Length / values.Length;
            int needed = width * (layout.Type == NumberType.Double ? 8 : layout.Type == NumberType.Uint8 ? 1 : 4);
            if (layout.Offset < 0 || layout.Offset > size - needed)
            {
                throw new ArgumentException(
                    $"{typeof(T).Name} has {size} bytes, and no room at {layout.Offset} for {width} of {layout.Type}", name);
            }
            NumberType? own = NumberTypeOf(typeof(T));
            if (own != null && own != layout.Type)
                throw new ArgumentException($"{typeof(T).Name} needs NumberType.{own} in the layout", name);
            return new Elements { Bytes = bytes, stride = repeats ? 0 : size, layout = layout };
        }

        /// <summary>`pinned` is the start of Bytes.</summary>
        public Source SourceAt(byte* pinned) =>
            new Source { Data = pinned + layout.Offset, Stride = (UIntPtr)stride, Type = layout.Type, Space = layout.Space };

        public Target TargetAt(byte* pinned) =>
            new Target { Data = pinned + layout.Offset, Stride = (UIntPtr)stride, Type = layout.Type, Space = layout.Space };

        static NumberType? NumberTypeOf(Type type)
        {
            if (type == typeof(float) || type == typeof(Float3)) return NumberType.Float;
            if (type == typeof(double) || type == typeof(Double2) || type == typeof(Double3) || type == typeof(Double4))
                return NumberType.Double;
            if (type == typeof(byte) || type == typeof(bool) || type == typeof(Flag)) return NumberType.Uint8;
            if (type.IsEnum || type == typeof(uint) || type == typeof(int) || type == typeof(Route) || type == typeof(Profile) ||
                type == typeof(Body) || type == typeof(Volume))
                return NumberType.Uint32;
            return null;
        }
    }

    static class Spans
    {
        public static void RequireLength(int length, int needed, string name)
        {
            if (length != needed) throw new ArgumentException($"{name} has {length} elements, but needs {needed}", name);
        }

        /// <summary>What the buffer held may be lost.</summary>
        public static void Reserve<T>(ref T[] buffer, int length)
        {
            if (buffer.Length < length) buffer = new T[Math.Max(length, 2 * buffer.Length)];
        }
    }
}
