#nullable enable
using System.Collections.Generic;

namespace Affray.Protocol
{
    internal static class Tables
    {
        /// <summary>The keys of both, with the changed values. Neither table is altered.</summary>
        public static IReadOnlyDictionary<string, T>? Merge<T>(
            IReadOnlyDictionary<string, T>? table, IReadOnlyDictionary<string, T>? changes)
        {
            if (table == null || changes == null) return changes ?? table;
            var merged = new Dictionary<string, T>(table.Count);
            foreach (var entry in table) merged[entry.Key] = entry.Value;
            foreach (var entry in changes) merged[entry.Key] = entry.Value;
            return merged;
        }

        /// <summary>A key's value, or `absent` if there is no such key or no table.</summary>
        public static T Get<T>(this IReadOnlyDictionary<string, T>? table, string key, T absent) =>
            table != null && table.TryGetValue(key, out var value) ? value : absent;

        /// <summary>Like Contains, without making an enumerator.</summary>
        public static bool Has(this IReadOnlyList<string>? names, string name)
        {
            for (int i = 0; names != null && i < names.Count; i++)
            {
                if (names[i] == name) return true;
            }
            return false;
        }
    }
}
