// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>`entity` died. `respawn_at_ms` is absent if it will not come back.</summary>
    public sealed class Death : ServerEvent
    {
        public long Entity { get; internal set; }
        public long? Killer { get; internal set; }
        public long? RespawnAtMs { get; internal set; }

        internal Death Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            TimeMs = reader.Time();
            Entity = reader.Unsigned();
            if ((present & 1) != 0) Killer = reader.Unsigned();
            if ((present & 2) != 0) RespawnAtMs = reader.Time();
            reader.EndRecord(end);
            return this;
        }
    }
}
