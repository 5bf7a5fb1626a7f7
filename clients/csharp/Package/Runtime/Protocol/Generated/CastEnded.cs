// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A cast stopped before its end.</summary>
    public sealed class CastEnded : ServerEvent
    {
        public long Entity { get; internal set; }
        public string SkillId { get; internal set; } = "";
        public string Reason { get; internal set; } = "";
        public string? LockedSchool { get; internal set; }
        public long? LockedUntilMs { get; internal set; }

        internal CastEnded Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            TimeMs = reader.Time();
            Entity = reader.Unsigned();
            SkillId = reader.Name();
            Reason = reader.Name();
            if ((present & 1) != 0) LockedSchool = reader.Name();
            if ((present & 2) != 0) LockedUntilMs = reader.Time();
            reader.EndRecord(end);
            return this;
        }
    }
}
