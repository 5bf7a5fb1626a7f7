// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>One copy of an effect. `shield` is the damage that it can still absorb.</summary>
    public sealed class EffectInfo
    {
        public string Id { get; internal set; } = "";
        public long Stacks { get; internal set; }
        public long? EndsAtMs { get; internal set; }
        public long? Source { get; internal set; }
        public double Shield { get; internal set; }
        public bool Harmful { get; internal set; }

        internal EffectInfo Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            Id = reader.Name();
            Stacks = reader.Unsigned();
            if ((present & 1) != 0) EndsAtMs = reader.Unsigned();
            if ((present & 2) != 0) Source = reader.Unsigned();
            if ((present & 4) != 0) Shield = reader.Fixed();
            if ((present & 8) != 0) Harmful = reader.Flag();
            reader.EndRecord(end);
            return this;
        }
    }
}
