// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>An area ended, or left the view.</summary>
    public sealed class AreaGone : ServerEvent
    {
        public long Id { get; internal set; }

        internal AreaGone Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            TimeMs = reader.Time();
            Id = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
