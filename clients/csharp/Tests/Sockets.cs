using System;
using System.Collections.Generic;
using System.Linq;
using static Affray.Tests.Check;

namespace Affray.Tests
{
    /// <summary>The built-in transport, against a websocket server that does what the path says.</summary>
    internal static class Sockets
    {
        public static void FragmentsAreJoinedAndComeBeforeTheCloseCode(string url)
        {
            using var socket = Open(url + "/echo");
            byte[] sent = Enumerable.Range(0, 100_000).Select(i => (byte)(i % 251)).ToArray();
            socket.Send(sent);
            var received = ReadAll(socket);
            That(received.Single().SequenceEqual(sent), "the same bytes back");
            Equal(((int?)4004, "goodbye"), (socket.Ended!.Code, socket.Ended.Reason));
        }

        public static void AGameThatStopsPollingLosesTheSocketButNoMessageFromTheMiddle(string url)
        {
            using var socket = Open(url + "/flood");
            Equal(1000, (int)Host.Call("close_code"));
            var received = ReadAll(socket).Select(message => BitConverter.ToInt32(message));
            That(received.SequenceEqual(Enumerable.Range(0, 4096)), "the first 4,096, in order");
            Says("did not poll", socket.Ended);
        }

        public static void DisposeSendsWhatIsQueued(string url)
        {
            var socket = Open(url + "/count");
            Until(() => { }, () => socket.TryReceive(out _, out _), "a greeting");
            for (int i = 0; i < 100; i++) socket.Send(new byte[1]);
            socket.Dispose();
            Equal(100, (int)Host.Call("count"));
        }

        public static void ARefusedHandshakeNamesTheAddress(string url)
        {
            using var socket = Open(url + "/refuse");
            Equal(0, ReadAll(socket).Count);
            Says($"cannot connect to {url}/refuse", socket.Ended);
        }

        private static ITransport Open(string url) => new WebSocketTransport(new Uri(url), "test");

        private static List<byte[]> ReadAll(ITransport socket)
        {
            var received = new List<byte[]>();
            void Read()
            {
                while (socket.TryReceive(out var message, out _)) received.Add(message.ToArray());
            }
            Until(Read, () => socket.Ended != null, "the socket to end");
            return received;
        }
    }
}
