// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>`entity` is alive again, at a new place: snap to it.</summary>
    public sealed class Respawn : ServerEvent
    {
        public long Entity { get; internal set; }

        internal Respawn Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            TimeMs = reader.Time();
            Entity = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
