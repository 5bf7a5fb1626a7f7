// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>`target` regained `amount` and now has `health`.</summary>
    public sealed class Heal : ServerEvent
    {
        public long? Source { get; internal set; }
        public long Target { get; internal set; }
        public double Amount { get; internal set; }
        public double Health { get; internal set; }
        public string? SkillId { get; internal set; }
        public string? EffectId { get; internal set; }

        internal Heal Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            TimeMs = reader.Time();
            if ((present & 1) != 0) Source = reader.Unsigned();
            Target = reader.Unsigned();
            Amount = reader.Fixed();
            Health = reader.Fixed();
            if ((present & 2) != 0) SkillId = reader.Name();
            if ((present & 4) != 0) EffectId = reader.Name();
            reader.EndRecord(end);
            return this;
        }
    }
}
