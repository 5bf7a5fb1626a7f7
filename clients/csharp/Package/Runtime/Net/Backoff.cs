#nullable enable
using System;
using Affray.Protocol;

namespace Affray
{
    /// <summary>Whether to connect again, and how soon.</summary>
    internal sealed class Backoff
    {
        private const int FirstDelayMs = 250;
        private const int MaxDelayMs = 5000;

        private readonly bool hasTokenHook;
        private readonly double giveUpMs;
        private int attempts;
        private double since;
        private int? lastCode;

        public Backoff(bool hasTokenHook, double giveUpMs) =>
            (this.hasTokenHook, this.giveUpMs) = (hasTokenHook, giveUpMs);

        public void Welcomed() => (attempts, lastCode) = (0, null);

        /// <summary>Call it when a connection ends or fails. Null means give up. `chance` is 0 to 1.</summary>
        public double? DelayMs(int? code, double now, double chance)
        {
            int attempt = attempts++;
            bool repeated = lastCode == code;
            lastCode = code;
            if (attempt == 0) since = now;
            if (code == CloseCode.Replaced || code == CloseCode.Kicked || now - since >= giveUpMs) return null;
            if (code == CloseCode.BadToken && (!hasTokenHook || repeated)) return null;
            if (code == CloseCode.Restarting && attempt == 0) return 0;
            return Math.Min(FirstDelayMs << Math.Min(attempt, 8), MaxDelayMs) * (1 + chance) / 2;
        }
    }
}
