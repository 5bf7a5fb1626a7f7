#nullable enable

namespace Affray
{
    /// <summary>Where a cast goes. Every part is optional: `new Aim(target: id)`.</summary>
    public readonly struct Aim
    {
        public Aim(
            double? yaw = null, double? pitch = null, long? target = null,
            (double X, double Z)? point = null) =>
            (Yaw, Pitch, Target, Point) = (yaw, pitch, target, point);

        public double? Yaw { get; }

        /// <summary>Up is positive, which is the opposite of a Unity rotation about x.</summary>
        public double? Pitch { get; }

        public long? Target { get; }

        public (double X, double Z)? Point { get; }
    }
}
