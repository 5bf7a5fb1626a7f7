/** Small pieces that every page uses. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

export function Errors({ messages }: { messages: (string | undefined)[] }): JSX.Element {
  return (
    <>
      {messages.filter(Boolean).map((message) => (
        <p key={message} class="error" role="alert">
          {message}
        </p>
      ))}
    </>
  );
}

/** A description from the schema, where backticks mark names. */
export function Prose({ text }: { text?: string }): JSX.Element | null {
  if (!text) return null;
  const parts = text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part));
  return <p class="help">{parts}</p>;
}

interface ActionProps {
  /** Why it can't be used now. It stays in the tab order, so that the reason can be heard. */
  refusal?: string | null | false;
  busy?: boolean;
  class?: string;
  "aria-label"?: string;
  onClick: () => void;
  children: ComponentChildren;
}

export function Action({ refusal, busy, onClick, children, ...rest }: ActionProps): JSX.Element {
  const isOff = Boolean(refusal) || Boolean(busy);
  return (
    <button
      type="button"
      {...rest}
      aria-disabled={isOff}
      title={refusal || undefined}
      onClick={() => isOff || onClick()}
    >
      {children}
    </button>
  );
}

export function Card(props: {
  title: string;
  tools?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}): JSX.Element {
  const id = useId();
  return (
    <section class={`card ${props.class ?? ""}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{props.title}</h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

/** A modal question. The browser keeps the focus inside it, and Escape closes it. */
export function Dialog(props: {
  title: string;
  verb: string;
  refusal?: string | null | false;
  busy?: boolean;
  onConfirm: () => void;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);

  function submit(event: Event) {
    event.preventDefault();
    if (!props.refusal && !props.busy) props.onConfirm();
  }

  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <form onSubmit={submit}>
        <h2>{props.title}</h2>
        {props.children}
        <footer>
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button
            class="primary"
            disabled={Boolean(props.refusal) || props.busy}
            title={props.refusal || undefined}
          >
            {props.verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function Table(props: { heads: string[]; children: ComponentChildren }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {props.heads.map((head) => (
            <th key={head} scope="col">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{props.children}</tbody>
    </table>
  );
}

/** For a list that the API gives newest first, a page at a time. `at` is null on the first. */
export function Pager<Mark>(props: {
  at: Mark | null;
  next?: Mark | null;
  onTurn: (before: Mark | null) => void;
}): JSX.Element | null {
  const { at, next, onTurn } = props;
  if (at === null && next == null) return null;
  return (
    <div class="row">
      <Action
        class="small"
        refusal={at === null && "These are the newest."}
        onClick={() => onTurn(null)}
      >
        Newest
      </Action>
      <Action
        class="small"
        refusal={next == null && "These are the oldest."}
        onClick={() => onTurn(next ?? null)}
      >
        Older
      </Action>
    </div>
  );
}

/** A button that is only a sign. */
export function Tool(props: {
  label: string;
  sign: string;
  off?: boolean;
  onClick: () => void;
}): JSX.Element {
  const { label, sign, off, onClick } = props;
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      title={label}
      disabled={off}
      onClick={onClick}
    >
      {sign}
    </button>
  );
}
