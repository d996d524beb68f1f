import { on } from "../api";
import { GameChoice } from "../lab/game-choice";
import { Question } from "../lab/questions";
import { Prose } from "../words";
import { variantOf } from "../work/drafts";
import { download, warningAt, type RecordFile } from "../work/files";
import { readDraft } from "../work/store";

interface Props {
  records: RecordFile;
  onChoose: (records: RecordFile) => void;
  onGame: (id: string) => void;
}

const longestSummed = 900_000; // characters, which fit one request

function Stepper({ records, onChoose }: Omit<Props, "onGame">) {
  const { name, lines, index } = records;
  const go = (to: number) => onChoose({ ...records, index: to });
  return (
    <>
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
    </>
  );
}

export function RecordBar({ records, onChoose, onGame }: Props) {
  const { name, lines, foreign } = records;
  const warning = warningAt(records);
  const draft = readDraft(foreign?.game ?? "record");
  const game = draft && variantOf(draft);
  const file = { name, content: foreign?.text ?? lines.join("\n") };
  const save = () => {
    const sound = lines.filter((line) => !line.startsWith('{"error"'));
    download(`${name.replace(/\.\w+$/, "")}.jsonl`, sound.map((line) => `${line}\n`).join(""));
  };
  return (
    <nav class="record-bar toolbar" aria-label="Records">
      {foreign && (
        <GameChoice
          label="The file's game"
          id={foreign.game}
          none="Choose the game"
          onChange={onGame}
        />
      )}
      {lines.length > 0 && <Stepper {...{ records, onChoose }} />}
      {foreign && lines.length > 0 && <button onClick={save}>Save all as records</button>}
      {game && lines.length > 1 && file.content.length < longestSummed && (
        <Question
          label="Sum up"
          about="Results and lengths over all of the file's games"
          command="replay"
          request={on(foreign ? game : { ...game, options: {} }, { file, summary: true })}
        />
      )}
      {warning && (
        <p class="notice bad" role="alert">
          <Prose text={`Take care: ${warning}.`} />
        </p>
      )}
    </nav>
  );
}
