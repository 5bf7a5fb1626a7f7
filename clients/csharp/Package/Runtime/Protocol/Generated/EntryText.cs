// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>An entry's display name, and its description with its numbers filled in. Both are
    /// plain text.</summary>
    public sealed class EntryText
    {
        public string Section { get; internal set; } = "";
        public string Id { get; internal set; } = "";
        public string Name { get; internal set; } = "";
        public string Description { get; internal set; } = "";

        internal EntryText Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            Section = reader.Text();
            Id = reader.Text();
            if ((present & 1) != 0) Name = reader.Text();
            if ((present & 2) != 0) Description = reader.Text();
            reader.EndRecord(end);
            return this;
        }
    }
}
