#nullable enable
using System;

namespace Affray
{
    /// <summary>A place or a velocity, on Unity's axes: the ground is x–z and y is up.</summary>
    public readonly struct Vector
    {
        public Vector(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public double X { get; }

        public double Y { get; }

        public double Z { get; }

        public double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Vector operator +(Vector a, Vector b) => new Vector(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static Vector operator -(Vector a, Vector b) => new Vector(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static Vector operator *(Vector a, double by) => new Vector(a.X * by, a.Y * by, a.Z * by);
    }
}
