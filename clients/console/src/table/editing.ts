/** Puts the table's edits into the draft, and says what became of each. */

import { useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { counted } from "../words.ts";
import type { Column } from "./columns.ts";
import type { Outcome } from "./Footer.tsx";
import { pasted, within, type Answers, type View } from "./paste.ts";
import { typed, type Plan } from "./plan.ts";
import type { Range } from "./selection.ts";
import type { Undo } from "./undo.ts";

export interface Editing {
  outcome?: Outcome;
  dismiss: () => void;
  /** False if it was refused. Empty text clears the cells. */
  type: (text: string) => boolean;
  paste: (text: string, answers?: Answers) => void;
  travel: (way: "undo" | "redo") => void;
}

export function useEditing(
  view: View,
  range: Range,
  undo: Undo,
  onPasted: (columns: Column[]) => void,
): Editing {
  const { lacks, setMany } = useAppState();
  const { section } = view;
  // An offer is for the cells that the paste was aimed at, so it goes when they change.
  const aim = JSON.stringify(range);
  const [last, setLast] = useState<Outcome & { again?: [string, string, string[]] }>();
  const [offered, setOffered] = useState<{ label: string; answers: Answers }[]>([]);
  const refusal = lacks("designer");
  undo.settle(section.entries);

  function apply({ settings, changed, skipped, problems }: Plan): boolean {
    if (refusal || problems.length) {
      setLast({ text: "Nothing was changed.", problems: refusal ? [refusal] : problems });
      return false;
    }
    const added = settings.filter(({ path }) => path.length === 2).length;
    if (changed || added) {
      undo.record(settings, section.entries);
      setMany(settings);
    }
    const parts = [
      changed ? `Set ${counted(changed, "cell")} in the draft.` : "No cell needed a change.",
      added ? `Added ${counted(added, "row")}.` : "",
      skipped ? `Passed over ${counted(skipped, "cell")} with no such value to set.` : "",
    ];
    setLast({ text: parts.join(" ") });
    return true;
  }

  function paste(text: string, answers?: Answers) {
    const plan = pasted(view, range, text, answers);
    if (apply(plan)) return onPasted(plan.columns);
    setOffered(refusal ? [] : plan.offers);
    setLast((refused) => refused && { ...refused, again: [text, aim, view.ids] });
  }

  function travel(way: "undo" | "redo") {
    if (!undo.can(way)) return;
    const taken = undo.take(way, section.entries);
    if (typeof taken === "string") {
      const cause = `${taken} has changed since that edit. Review can undo single changes.`;
      return setLast({ text: "Nothing was changed.", problems: [cause] });
    }
    setMany(taken);
    setLast({
      text: `${way === "undo" ? "Undid" : "Redid"} an edit of ${counted(taken.length, "row")}.`,
    });
  }

  const [text = "", aimedAt, ids] = last?.again ?? [];
  const offers = (aimedAt === aim && ids === view.ids ? offered : []).map(({ label, answers }) => ({
    label,
    onClick: () => paste(text, answers),
  }));
  return {
    outcome: last && { ...last, offers },
    dismiss: () => setLast(undefined),
    type: (typing) => apply(typed(section, ...within(view, range), typing)),
    paste,
    travel,
  };
}
