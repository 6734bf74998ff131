using System;
using System.Linq;
using System.Reflection;

namespace Throng.Tests
{
    /// <summary>Runs each public method of each class named ...Tests. The argument is the program that prints the
    /// C layouts.</summary>
    static class Runner
    {
        public static string LayoutsProgram { get; private set; }

        static int Main(string[] arguments)
        {
            LayoutsProgram = arguments.Single();
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }

    static class Expect
    {
        public static void That(bool holds, string what)
        {
            if (!holds) throw new InvalidOperationException("expected that " + what);
        }

        public static void Equal<T>(T found, T wanted) => That(Equals(found, wanted), $"{found} is {wanted}");

        public static void Near(double found, double wanted, double within) =>
            That(Math.Abs(found - wanted) <= within, $"{found} is within {within} of {wanted}");

        public static T Throws<T>(string words, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                That(thrown.Message.Contains(words), $"'{thrown.Message}' mentions '{words}'");
                return thrown;
            }
            throw new InvalidOperationException($"expected {typeof(T).Name}");
        }
    }
}
