import { useState } from "preact/hooks";

interface Props {
  label: string;
  presets: [agent: string, name: string][];
  onlyPresets?: boolean;
  agent: string;
  onChange: (agent: string) => void;
}

// One of the usual agents, or any other by its description.
export function AgentChoice({ label, presets, onlyPresets, agent, onChange }: Props) {
  const [asked, setAsked] = useState(false);
  const custom = asked || !presets.some(([preset]) => preset === agent);
  const choose = (value: string) => {
    setAsked(value === "");
    if (value) onChange(value);
  };
  return (
    <span class="agent-choice">
      <select
        aria-label={label}
        value={custom ? "" : agent}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {presets.map(([preset, name]) => (
          <option key={preset} value={preset}>
            {name}
          </option>
        ))}
        {!onlyPresets && <option value="">Another agent…</option>}
      </select>
      {custom && (
        <input
          key={agent}
          aria-label={`${label}, described`}
          defaultValue={agent}
          spellcheck={false}
          placeholder="alphabeta:depth=4,eval=mobility"
          onChange={({ currentTarget }) =>
            currentTarget.value.trim() && onChange(currentTarget.value.trim())
          }
        />
      )}
    </span>
  );
}
