#nullable enable
using System;

namespace Affray
{
    /// <summary>
    /// One websocket, which starts to connect when it is made. The client calls it only from the
    /// thread that polls, and no call may block. Dispose closes it, after what is queued.
    /// </summary>
    public interface ITransport : IDisposable
    {
        /// <summary>Why it failed or closed. Null until then, and while messages are unread.</summary>
        Disconnected? Ended { get; }

        /// <summary>Queues a binary message, even before the handshake is done.</summary>
        void Send(byte[] message);

        /// <summary>
        /// Takes the oldest whole message, which is good until the next call.
        /// `ageMs` is how long ago it arrived, or 0 if that is not known.
        /// </summary>
        bool TryReceive(out ArraySegment<byte> message, out double ageMs);
    }
}
