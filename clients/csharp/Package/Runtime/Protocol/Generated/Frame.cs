// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    /// <summary>One tick. Apply `leave`, then `enter`, then `update`.</summary>
    public sealed class Frame : ServerMessage
    {
        public long Tick { get; internal set; }
        public long TimeMs { get; internal set; }
        public long Ack { get; internal set; }
        public OwnState? Self { get; internal set; }
        public IReadOnlyList<Entity> Enter { get; internal set; } = Array.Empty<Entity>();
        public IReadOnlyList<Entity> Update { get; internal set; } = Array.Empty<Entity>();
        public IReadOnlyList<long> Leave { get; internal set; } = Array.Empty<long>();
        public IReadOnlyList<ServerEvent> Events { get; internal set; } = Array.Empty<ServerEvent>();
        public long? MoveSeq { get; internal set; }
        public long? MoveTick { get; internal set; }
        public bool Degraded { get; internal set; }
    }
}
