#nullable enable
using System;
using Affray.Protocol;

namespace Affray
{
    /// <summary>A dash or a throw. Set EndsAtMs to stop it early.</summary>
    internal sealed class Motion
    {
        private static readonly double[] Steady = { 0, 1 };

        private readonly MotionStarted path;

        public Motion(MotionStarted path)
        {
            this.path = path;
            EndsAtMs = path.TimeMs + path.DurationMs;
        }

        public long EndsAtMs { get; set; }

        public Vector At(double timeMs)
        {
            var curve = path.Curve.Count > 1 ? path.Curve : Steady;
            double along = Share(timeMs) * (curve.Count - 1);
            int index = Math.Min((int)along, curve.Count - 2);
            double covered = curve[index] + (curve[index + 1] - curve[index]) * (along - index);
            double gone = Math.Min(covered * path.Distance, path.Reach), yaw = Maths.Radians(path.Yaw);
            return new Vector(path.X + Math.Sin(yaw) * gone, Height(timeMs), path.Z + Math.Cos(yaw) * gone);
        }

        public double Height(double timeMs)
        {
            double share = Share(timeMs);
            return timeMs < EndsAtMs ? 4 * path.Height * share * (1 - share) : 0;
        }

        private double Share(double timeMs) => path.DurationMs == 0
            ? 1
            : Math.Max(Math.Min(timeMs, EndsAtMs) - path.TimeMs, 0) / path.DurationMs;
    }
}
