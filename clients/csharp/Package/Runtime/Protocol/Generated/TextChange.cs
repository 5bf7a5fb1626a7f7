// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>Names and descriptions that are new to this player, or have changed. Apply them in
    /// order.</summary>
    public sealed class TextChange : ServerMessage
    {
        public IReadOnlyList<EntryText> Texts { get; internal set; } = Array.Empty<EntryText>();

        internal TextChange Read(Reader reader)
        {
            int end = reader.BeginRecord(out _);
            Texts = reader.List(static reader => new EntryText().Read(reader));
            reader.EndRecord(end);
            return this;
        }
    }
}
