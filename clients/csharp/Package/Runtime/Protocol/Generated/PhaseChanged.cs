// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A boss entered a phase, counted from 1, or went back to 0 as its fight was
    /// reset.</summary>
    public sealed class PhaseChanged : ServerEvent
    {
        public long Entity { get; internal set; }
        public long Phase { get; internal set; }

        internal PhaseChanged Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            TimeMs = reader.Time();
            Entity = reader.Unsigned();
            Phase = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
