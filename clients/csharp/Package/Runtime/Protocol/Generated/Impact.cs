// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A projectile met something. Unless it `pierced`, it is gone. `radius` is the
    /// splash's.</summary>
    public sealed class Impact : ServerEvent
    {
        public long Id { get; internal set; }
        public long? Source { get; internal set; }
        public string ProjectileId { get; internal set; } = "";
        public string Hit { get; internal set; } = "";
        public IReadOnlyList<double> Position { get; internal set; } = Array.Empty<double>();
        public IReadOnlyList<double> Normal { get; internal set; } = Array.Empty<double>();
        public double Radius { get; internal set; }
        public long? Target { get; internal set; }
        public bool Pierced { get; internal set; }

        internal Impact Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            TimeMs = reader.Time();
            Id = reader.Unsigned();
            if ((present & 1) != 0) Source = reader.Unsigned();
            ProjectileId = reader.Name();
            Hit = reader.Name();
            Position = reader.List(static reader => reader.Fixed());
            Normal = reader.List(static reader => reader.Fixed());
            Radius = reader.Fixed();
            if ((present & 2) != 0) Target = reader.Unsigned();
            if ((present & 4) != 0) Pierced = reader.Flag();
            reader.EndRecord(end);
            return this;
        }
    }
}
