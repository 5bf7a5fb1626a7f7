// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>The zone's tiles, after `welcome` if it has any, and again when they are
    /// redrawn.</summary>
    public sealed class Map : ServerMessage
    {
        public double TileSize { get; internal set; }
        public long Columns { get; internal set; }
        public long Rows { get; internal set; }
        public IReadOnlyList<TileInfo> Kinds { get; internal set; } = Array.Empty<TileInfo>();
        public IReadOnlyList<long> Runs { get; internal set; } = Array.Empty<long>();

        internal Map Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            TileSize = reader.Exact();
            Columns = reader.Unsigned();
            Rows = reader.Unsigned();
            Kinds = reader.List(static reader => new TileInfo().Read(reader));
            Runs = reader.List(static reader => reader.Unsigned());
            reader.EndRecord(end);
            return this;
        }
    }
}
