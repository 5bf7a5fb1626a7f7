// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>It had `value` at `at_ms`, and changes by `rate` a second, between 0 and
    /// `max`.</summary>
    public sealed class GaugeInfo
    {
        public double Value { get; internal set; }
        public long AtMs { get; internal set; }
        public double Rate { get; internal set; }
        public double Max { get; internal set; }

        internal GaugeInfo Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            Value = reader.Fixed();
            AtMs = reader.Time();
            Rate = reader.Fixed();
            Max = reader.Fixed();
            reader.EndRecord(end);
            return this;
        }
    }
}
