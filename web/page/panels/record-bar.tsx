import type { RecordFile } from "../work/files";

interface Props {
  records: RecordFile;
  onChoose: (records: RecordFile) => void;
}

export function RecordBar({ records, onChoose }: Props) {
  const { name, lines, index } = records;
  const go = (to: number) => onChoose({ ...records, index: to });
  return (
    <nav class="record-bar toolbar" aria-label="Records">
      <label>
        {name}: record{" "}
        <input
          key={index}
          type="number"
          required
          min={1}
          max={lines.length}
          defaultValue={String(index + 1)}
          onChange={({ currentTarget }) =>
            currentTarget.reportValidity() && go(currentTarget.valueAsNumber - 1)
          }
        />{" "}
        of {lines.length}
      </label>
      <button disabled={index === 0} onClick={() => go(index - 1)}>
        Previous record
      </button>
      <button disabled={index + 1 >= lines.length} onClick={() => go(index + 1)}>
        Next record
      </button>
    </nav>
  );
}
