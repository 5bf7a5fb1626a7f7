// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>One step of the player's normal attack.</summary>
    public sealed class ComboInfo
    {
        public string Animation { get; internal set; } = "";
        public long WindupMs { get; internal set; }
        public long WindowMs { get; internal set; }

        internal ComboInfo Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            Animation = reader.Text();
            WindupMs = reader.Unsigned();
            WindowMs = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
