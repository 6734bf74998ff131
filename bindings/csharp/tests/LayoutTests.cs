using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Throng.Tests
{
    static class LayoutTests
    {
        const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static void EveryMemberLiesWhereTheCCompilerPutsIt()
        {
            string[] inC = LayoutsInC();
            string[] here = StructsOf(inC).SelectMany(LayoutOf).ToArray();
            Expect.That(inC.Contains("Character.Generation 4 4"), "the C program lists members");
            Expect.Equal(string.Join("; ", inC.Except(here)), "");
            Expect.Equal(string.Join("; ", here.Except(inC)), "");
        }

        public static void EveryStructIsBlittable()
        {
            foreach (Type type in StructsOf(LayoutsInC())) Expect.That(IsBlittable(type), type.Name + " is blittable");
        }

        public static void TheLibraryHasEveryFunction() => Marshal.PrelinkAll(typeof(Native));

        // Lines of a name, an offset and a size.
        static string[] LayoutsInC()
        {
            using (var program = Process.Start(new ProcessStartInfo(Runner.LayoutsProgram) { RedirectStandardOutput = true, UseShellExecute = false }))
                return program.StandardOutput.ReadToEnd().Trim().Split('\n');
        }

        static IEnumerable<Type> StructsOf(string[] lines) =>
            lines.Select(line => line.Split(' ')[0]).Where(name => !name.Contains('.'))
                .Select(name => typeof(World).Assembly.GetType("Throng." + name, throwOnError: true));

        static IEnumerable<string> LayoutOf(Type type) =>
            type.GetFields(Members)
                .Select(member => $"{type.Name}.{member.Name} {Marshal.OffsetOf(type, member.Name)} {SizeOf(member.FieldType)}")
                .Append($"{type.Name} 0 {SizeOf(type)}");

        static int SizeOf(Type type) =>
            type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

        static bool IsBlittable(Type type)
        {
            if (type.IsPointer || type.IsEnum) return true;
            if (type.IsPrimitive) return type != typeof(bool) && type != typeof(char);
            return type.IsValueType && !type.IsAutoLayout && type.GetFields(Members).All(member => IsBlittable(member.FieldType));
        }
    }
}
