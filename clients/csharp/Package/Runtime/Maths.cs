#nullable enable
using System;

namespace Affray
{
    /// <summary>Arithmetic that must agree with the server's.</summary>
    internal static class Maths
    {
        public static double Hypot(double x, double z) => Math.Sqrt(x * x + z * z);

        /// <summary>The remainder that is never negative, unlike that of %.</summary>
        public static double Mod(double value, double by)
        {
            double rest = value % by;
            return rest < 0 ? rest + by : Math.Abs(rest);
        }

        /// <summary>Unlike Math.Clamp, it lets `high` win when the bounds cross.</summary>
        public static double Clamp(double value, double low, double high) =>
            Math.Min(Math.Max(value, low), high);

        public static long Floor(double value) => (long)Math.Floor(value);

        /// <summary>The shorter way round from one yaw to another.</summary>
        public static double Turn(double from, double to) => Mod(to - from + 180, 360) - 180;

        public static double Radians(double degrees) => degrees * (Math.PI / 180);

        public static double Degrees(double radians) => radians * (180 / Math.PI);
    }
}
