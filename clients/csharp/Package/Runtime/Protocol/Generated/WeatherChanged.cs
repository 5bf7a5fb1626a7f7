// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>`weather` is null for clear.</summary>
    public sealed class WeatherChanged : ServerEvent
    {
        public string? Weather { get; internal set; }

        internal WeatherChanged Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            TimeMs = reader.Time();
            if ((present & 1) != 0) Weather = reader.Name();
            reader.EndRecord(end);
            return this;
        }
    }
}
