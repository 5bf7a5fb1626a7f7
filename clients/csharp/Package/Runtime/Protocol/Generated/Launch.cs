// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A projectile to simulate until its impact or `ends_at_ms`. Only its owner gets
    /// `seq`.</summary>
    public sealed class Launch : ServerEvent
    {
        public long Id { get; internal set; }
        public long? Source { get; internal set; }
        public string ProjectileId { get; internal set; } = "";
        public IReadOnlyList<double> Position { get; internal set; } = Array.Empty<double>();
        public IReadOnlyList<double> Velocity { get; internal set; } = Array.Empty<double>();
        public long EndsAtMs { get; internal set; }
        public double Gravity { get; internal set; }
        public double TurnRate { get; internal set; }
        public long? Target { get; internal set; }
        public long? Seq { get; internal set; }

        internal Launch Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            TimeMs = reader.Time();
            Id = reader.Unsigned();
            if ((present & 1) != 0) Source = reader.Unsigned();
            ProjectileId = reader.Name();
            Position = reader.List(static reader => reader.Fixed());
            Velocity = reader.List(static reader => reader.Fixed());
            EndsAtMs = reader.Time();
            if ((present & 2) != 0) Gravity = reader.Fixed();
            if ((present & 4) != 0) TurnRate = reader.Fixed();
            if ((present & 8) != 0) Target = reader.Unsigned();
            if ((present & 16) != 0) Seq = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
