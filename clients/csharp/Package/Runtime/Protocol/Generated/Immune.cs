// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>Something had no effect on `target`: a school, an effect, `displacement` or
    /// `interrupts`.</summary>
    public sealed class Immune : ServerEvent
    {
        public long? Source { get; internal set; }
        public long Target { get; internal set; }
        public string To { get; internal set; } = "";

        internal Immune Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            TimeMs = reader.Time();
            if ((present & 1) != 0) Source = reader.Unsigned();
            Target = reader.Unsigned();
            To = reader.Name();
            reader.EndRecord(end);
            return this;
        }
    }
}
