// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A kind of tile. With a `wall_height` above 0 it stops bodies.</summary>
    public sealed class TileInfo
    {
        public string Id { get; internal set; } = "";
        public double WallHeight { get; internal set; }
        public double Speed { get; internal set; } = 1;
        public IReadOnlyDictionary<string, double> Speeds { get; internal set; } = new Dictionary<string, double>();
        public string? Colour { get; internal set; }

        internal TileInfo Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            Id = reader.Text();
            WallHeight = reader.Fixed();
            if ((present & 1) != 0) Speed = reader.Exact();
            if ((present & 2) != 0) Speeds = reader.Table(static reader => reader.Text(), static reader => reader.Exact());
            if ((present & 4) != 0) Colour = reader.Text();
            reader.EndRecord(end);
            return this;
        }
    }
}
