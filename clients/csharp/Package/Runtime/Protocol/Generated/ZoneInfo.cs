// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>The zone's ground, from the origin to (`width`, `depth`), and how far a player
    /// sees.</summary>
    public sealed class ZoneInfo
    {
        public double Width { get; internal set; }
        public double Depth { get; internal set; }
        public double ViewRadius { get; internal set; }
        public bool FreeForAll { get; internal set; }

        internal ZoneInfo Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            Width = reader.Fixed();
            Depth = reader.Fixed();
            ViewRadius = reader.Fixed();
            FreeForAll = reader.Flag();
            reader.EndRecord(end);
            return this;
        }
    }
}
