// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A shape that is searched `after_ms` into a cast or swing, turned to the actor's
    /// facing.</summary>
    public sealed class HitInfo
    {
        public long AfterMs { get; internal set; }
        public ShapeInfo Shape { get; internal set; } = null!;
        public string At { get; internal set; } = "self";
        public string Who { get; internal set; } = "enemies";
        public long Times { get; internal set; } = 1;
        public long PeriodMs { get; internal set; }

        internal HitInfo Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            AfterMs = reader.Unsigned();
            Shape = new ShapeInfo().Read(reader);
            if ((present & 1) != 0) At = reader.Text();
            if ((present & 2) != 0) Who = reader.Text();
            if ((present & 4) != 0) Times = reader.Unsigned();
            if ((present & 8) != 0) PeriodMs = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
