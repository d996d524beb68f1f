import { useState } from "preact/hooks";

interface Props {
  label: string;
  value: number;
  least: number;
  most: number;
  onChange: (value: number) => void;
}

// A number out of range stays in view with the reason, and `:invalid` finds it.
export function NumberField({ label, value, least, most, onChange }: Props) {
  const [first] = useState(value);
  const [valid, setValid] = useState(true);
  return (
    <label>
      <span>{label}</span>
      <input
        type="number"
        required
        min={least}
        max={most}
        defaultValue={String(first)}
        onInput={({ currentTarget: input }) => {
          setValid(input.checkValidity());
          if (input.checkValidity()) onChange(input.valueAsNumber);
        }}
      />
      {!valid && (
        <small role="alert">
          {" "}
          Give a whole number from {least} to {most.toLocaleString("en")}.
        </small>
      )}
    </label>
  );
}
