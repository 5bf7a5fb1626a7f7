#nullable enable

namespace Affray
{
    /// <summary>A projectile to draw. It is updated in place.</summary>
    public sealed class Projectile
    {
        internal Projectile(long key, long? seq, string projectileId, long? source, Flight flight)
        {
            (Key, Seq, ProjectileId, Source, Flight) = (key, seq, projectileId, source, flight);
            (Position, Velocity) = (flight.Last.Position, flight.Last.Velocity);
        }

        /// <summary>Names it for life.</summary>
        public long Key { get; }

        /// <summary>The server's id. Null while it is only predicted.</summary>
        public long? Id { get; internal set; }

        /// <summary>That of the player's action, if it is the player's.</summary>
        public long? Seq { get; }

        public string ProjectileId { get; }
        public long? Source { get; }
        public Vector Position { get; internal set; }
        public Vector Velocity { get; internal set; }

        /// <summary>Whether it has met a wall, the ground, the zone's edge or its end.</summary>
        public bool Stopped { get; internal set; }

        internal Flight Flight { get; set; }
        internal Fade Fade { get; } = new Fade();
        internal bool Removed { get; set; }
    }
}
