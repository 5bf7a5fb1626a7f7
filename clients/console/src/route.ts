/** Where the user is, kept in the address's fragment so that links and Back work. */

import { useEffect, useState } from "preact/hooks";
import type { Path } from "./json.ts";

export const href = (...parts: Path): string => `#/${parts.map(encodeURIComponent).join("/")}`;

export function go(...parts: Path): void {
  location.hash = href(...parts);
}

function current(): string[] {
  try {
    return location.hash.split("/").slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export function useRoute(): string[] {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const follow = () => setRoute(current());
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
