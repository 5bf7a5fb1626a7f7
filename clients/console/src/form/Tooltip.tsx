/** Under a description: what players will read, as the server fills it in. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { asList, getIn, type Path } from "../json.ts";
import { useAppState } from "../appState.ts";
import { useForm } from "./context.ts";

const ASK_AFTER_MS = 250;

interface Preview {
  id: string | null;
  description: string | null;
  warnings: string[];
}

export function Tooltip({ path, text }: { path: Path; text: string }): JSX.Element | null {
  const { api, draft, live, pack, set } = useAppState();
  const sections = useForm().root.properties?.tooltips?.items?.enum ?? [];
  const [section = "", id = ""] = path.map(String);
  const listed = asList(getIn(pack, ["tooltips"]));
  const isShown = listed.includes(section);
  const isFilled = path.length === 3 && isShown && /[{}]/.test(text);
  const [preview, setPreview] = useState<Preview & { of: string }>();

  useEffect(() => {
    if (!isFilled) return;
    const stale = new AbortController();
    const timer = setTimeout(() => {
      const edits = draft.edits
        .filter((edit) => edit.path.length === 2)
        .map(({ path, after }) => ({ path, after }));
      api
        .call<Preview>("POST", "/content/text", { body: { section, id, edits } })
        .catch(() => ({ id: null, description: null, warnings: [] }))
        .then((answer) => stale.signal.aborted || setPreview({ ...answer, of: `${section} ${id}` }))
        .catch(reportError);
    }, ASK_AFTER_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [isFilled, section, id, draft.edits, live]);

  if (path.length !== 3 || !sections.includes(section)) return null;
  if (!isShown) {
    return (
      <p class="help">
        A note that players don't see.{" "}
        <button type="button" class="link" onClick={() => set(["tooltips"], [...listed, section])}>
          Show players every description in {section}
        </button>
      </p>
    );
  }
  if (!isFilled) {
    return <p class="help">Players read this. Name a number by its path, in braces.</p>;
  }
  if (preview?.of !== `${section} ${id}`) return null;
  const heir = preview.id !== id && preview.id;
  return (
    <>
      {preview.description !== null && (
        <p class="help tooltip">
          Players read{heir && `, for ${heir}`}: <q>{preview.description}</q>
        </p>
      )}
      {preview.warnings.map((warning) => (
        <p key={warning} class="notice warn">
          {heir ? `For ${heir}, this` : "This"} description {warning}
        </p>
      ))}
    </>
  );
}
