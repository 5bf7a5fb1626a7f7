#nullable enable
using System;

namespace Affray
{
    /// <summary>An offset that hides a change of mind about a place, and halves every 80 ms.</summary>
    internal sealed class Fade
    {
        public const double SnapOverM = 8;
        private const double HalfLifeMs = 80;

        private Vector offset;
        private double at;

        public static double LeftAfter(double elapsedMs) => Math.Pow(0.5, elapsedMs / HalfLifeMs);

        public Vector AddedTo(Vector place, double now) => place + offset * LeftAfter(Math.Max(now - at, 0));

        /// <summary>What was at `was` is now at `place`, but is still to be drawn where it was.</summary>
        public void Absorb(Vector was, Vector place, double now) => (offset, at) = (AddedTo(was - place, now), now);

        public void Clear() => offset = default;
    }
}
