// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>A message was refused and changed nothing. The socket stays open.</summary>
    public sealed class Error : ServerMessage
    {
        public string Code { get; internal set; } = "";
        public string Message { get; internal set; } = "";
        public long? Seq { get; internal set; }

        internal Error Read(Reader reader)
        {
            int end = reader.BeginRecord(out long present);
            Code = reader.Text();
            Message = reader.Text();
            if ((present & 1) != 0) Seq = reader.Unsigned();
            reader.EndRecord(end);
            return this;
        }
    }
}
