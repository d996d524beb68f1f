import { useId, useLayoutEffect, useRef } from "preact/hooks";

import type { Option, Options, OptionValue } from "../types";
import { spoken, Strength } from "../words";

interface Props {
  options: Option[];
  chosen: Options;
  ignored: string[];
  folded?: boolean;
  onChange: (chosen: Options) => void;
}

export const valuesOf = (option: Option) =>
  typeof option.default === "boolean" ? [false, true] : option.values.map(({ value }) => value);

function Control({
  id,
  option,
  value,
  set,
}: {
  id: string;
  option: Option;
  value: OptionValue;
  set: (value: OptionValue) => void;
}) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = String(value);
  }, [value]);
  if (option.range) {
    // Uncontrolled, so that a redraw never disturbs a number that is half typed.
    return (
      <input
        ref={field}
        id={id}
        type="number"
        required
        min={option.range[0]}
        max={option.range[1]}
        // One out of range is passed on too, so that the findings say that it is ignored.
        onChange={({ currentTarget: input }) =>
          input.value === "" ? (input.value = String(value)) : set(input.valueAsNumber)
        }
      />
    );
  }
  const values = valuesOf(option);
  return (
    <select
      id={id}
      value={String(value)}
      onChange={({ currentTarget }) => set(values[currentTarget.selectedIndex] ?? option.default)}
    >
      {values.map((one) => (
        <option key={one} value={String(one)}>
          {String(one)}
        </option>
      ))}
    </select>
  );
}

export function OptionControls({ options, chosen, ignored, folded, onChange }: Props) {
  const group = useId();
  const set = (option: Option, value: OptionValue) => {
    const others = Object.entries(chosen).filter(([name]) => name !== option.name);
    onChange({
      ...Object.fromEntries(others),
      ...(value !== option.default && { [option.name]: value }),
    });
  };
  const changed = Object.keys(chosen).length;
  if (options.length + changed === 0) return null;
  return (
    <details class="options" open={!folded}>
      <summary>Options{changed > 0 && `, ${changed} changed`}</summary>
      <div>
        {options.map((option) => {
          const { name } = option;
          const shows = Object.hasOwn(chosen, name) && (option.range || !ignored.includes(name));
          const own = shows ? chosen[name] : undefined;
          return (
            <p key={name} title={option.prose} class={own === undefined ? undefined : "changed"}>
              <label for={`${group}-option-${name}`}>{spoken(name)}</label>
              <Strength of={option} />
              <Control
                id={`${group}-option-${name}`}
                option={option}
                value={own ?? option.default}
                set={(value) => set(option, value)}
              />
            </p>
          );
        })}
      </div>
      {ignored.length > 0 && (
        <p class="notice bad">
          This text does not allow what was chosen for {ignored.join(", ")}, so the default holds.
        </p>
      )}
      {/* Always there, so that nothing below it moves when an option is set. */}
      <button class="link" disabled={changed === 0} onClick={() => onChange({})}>
        Back to the defaults
      </button>
    </details>
  );
}
