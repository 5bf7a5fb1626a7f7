#nullable enable
using System;

namespace Affray
{
    /// <summary>Why a socket could not be opened, or has closed.</summary>
    public sealed class Disconnected : Exception
    {
        public Disconnected(int? code, string reason)
            : base(code == null ? reason : $"closed with {code}: {reason}".TrimEnd(':', ' '))
        {
            Code = code;
            Reason = reason;
        }

        /// <summary>Compare it with CloseCode. Null if the socket ended without one.</summary>
        public int? Code { get; }

        public string Reason { get; }
    }
}
