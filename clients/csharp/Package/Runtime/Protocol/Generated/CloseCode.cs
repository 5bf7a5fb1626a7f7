// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    public static class CloseCode
    {
        public const int OverRate = 1008;
        public const int TooBig = 1009;
        public const int Restarting = 1012;
        public const int Unavailable = 1013;
        public const int BadToken = 4001;
        public const int Replaced = 4002;
        public const int TooSlow = 4003;
        public const int Kicked = 4004;
    }
}
