// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A motion ended before its time.</summary>
    public sealed class MotionStopped : ServerEvent
    {
        public long Entity { get; internal set; }

        internal MotionStopped Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            TimeMs = reader.Time();
            Entity = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
