// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>The `data` that the pack gives one entry of a section, such as a skill's
    /// icon.</summary>
    public sealed class EntryData
    {
        public string Section { get; internal set; } = "";
        public string Id { get; internal set; } = "";
        public GameData Data { get; internal set; } = GameData.Empty;

        internal EntryData Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            Section = reader.Text();
            Id = reader.Text();
            Data = reader.Json();
            reader.EndRecord(end);
            return this;
        }
    }
}
