// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>The `t` of a ping, and the zone's clock when the gateway read it.</summary>
    public sealed class Pong : ServerMessage
    {
        public double T { get; internal set; }
        public long TimeMs { get; internal set; }

        internal Pong Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            T = reader.Exact();
            TimeMs = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
