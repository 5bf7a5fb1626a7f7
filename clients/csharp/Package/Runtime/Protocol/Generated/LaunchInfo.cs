// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>`count` projectiles, `spread` degrees apart, that leave `after_ms` into a cast or
    /// swing.</summary>
    public sealed class LaunchInfo
    {
        public long AfterMs { get; internal set; }
        public string ProjectileId { get; internal set; } = "";
        public double Speed { get; internal set; }
        public long LifetimeMs { get; internal set; }
        public double Height { get; internal set; }
        public double Gravity { get; internal set; }
        public double TurnRate { get; internal set; }
        public string Toward { get; internal set; } = "facing";
        public long Count { get; internal set; } = 1;
        public double Spread { get; internal set; }

        internal LaunchInfo Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            AfterMs = reader.Unsigned();
            ProjectileId = reader.Text();
            Speed = reader.Fixed();
            LifetimeMs = reader.Unsigned();
            Height = reader.Fixed();
            if ((present & 1) != 0) Gravity = reader.Fixed();
            if ((present & 2) != 0) TurnRate = reader.Fixed();
            if ((present & 4) != 0) Toward = reader.Text();
            if ((present & 8) != 0) Count = reader.Unsigned();
            if ((present & 16) != 0) Spread = reader.Fixed();
            reader.EndRecord(end);
            return this;
        }
    }
}
