// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>The hits of anyone's skill, or of step `combo` of an archetype's normal
    /// attack.</summary>
    public sealed class TelegraphInfo
    {
        public IReadOnlyList<HitInfo> Hits { get; internal set; } = Array.Empty<HitInfo>();
        public string? SkillId { get; internal set; }
        public string? Archetype { get; internal set; }
        public long Combo { get; internal set; }

        internal TelegraphInfo Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            Hits = reader.List(static reader => new HitInfo().Read(reader));
            if ((present & 1) != 0) SkillId = reader.Text();
            if ((present & 2) != 0) Archetype = reader.Text();
            if ((present & 4) != 0) Combo = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
