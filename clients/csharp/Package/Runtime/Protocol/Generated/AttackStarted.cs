// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A swing began. Play `animation` at `play_rate` times its normal speed.</summary>
    public sealed class AttackStarted : ServerEvent
    {
        public long Entity { get; internal set; }
        public long Combo { get; internal set; }
        public string Animation { get; internal set; } = "";
        public double PlayRate { get; internal set; }

        internal AttackStarted Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            TimeMs = reader.Time();
            Entity = reader.Unsigned();
            Combo = reader.Unsigned();
            Animation = reader.Name();
            PlayRate = reader.Fixed();
            reader.EndRecord(end);
            return this;
        }
    }
}
