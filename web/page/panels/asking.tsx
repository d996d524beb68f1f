// A button that asks before it acts. The browser's own dialogs are blocked in a frame.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  name?: string; // for a screen reader
  question: string;
  offered?: string; // if the answer is a text, the one to start from
  onYes: (answer: string) => string | void; // why the answer will not do, if it will not
}

export function Asking({ label, name, question, offered, onYes }: Props) {
  const [open, setOpen] = useState(false);
  const [fault, setFault] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    (field.current ?? cancel.current)?.focus();
    field.current?.select();
    setFault("");
  }, [open]);
  if (!open) {
    return (
      <button class="link" aria-label={name} onClick={() => setOpen(true)}>
        {label}
      </button>
    );
  }
  const agree = () => {
    const refusal = onYes(field.current?.value ?? "");
    setFault(refusal ?? "");
    setOpen(!!refusal);
  };
  return (
    <span class="toolbar asking" onKeyDown={({ key }) => key === "Escape" && setOpen(false)}>
      <label>
        {question}{" "}
        {offered !== undefined && (
          <input
            ref={field}
            defaultValue={offered}
            spellcheck={false}
            onKeyDown={({ key }) => key === "Enter" && agree()}
          />
        )}
      </label>
      <button onClick={agree}>{offered === undefined ? "Yes" : "OK"}</button>
      <button ref={cancel} onClick={() => setOpen(false)}>
        Cancel
      </button>
      {fault && <strong role="alert">{fault}</strong>}
    </span>
  );
}
