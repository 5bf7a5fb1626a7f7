// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>Each of `tiles`, numbered as in `map`, is now of the kind at the same place in
    /// `kinds`.</summary>
    public sealed class TilesChanged : ServerEvent
    {
        public IReadOnlyList<long> Tiles { get; internal set; } = Array.Empty<long>();
        public IReadOnlyList<long> Kinds { get; internal set; } = Array.Empty<long>();

        internal TilesChanged Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            TimeMs = reader.Time();
            Tiles = reader.List(static reader => reader.Unsigned());
            Kinds = reader.List(static reader => reader.Unsigned());
            reader.EndRecord(end);
            return this;
        }
    }
}
