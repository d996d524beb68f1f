import type { Play } from "../use-play";
import { optionsText } from "../words";
import type { Draft, EarlierGame } from "../work/drafts";

const movesShown = 4;

function summaryOf({ position, moves, options }: EarlierGame) {
  const last = `${moves.length > movesShown ? "… " : ""}${moves.slice(-movesShown).join(" ")}`;
  return [
    moves.length === 1 ? "1 move" : `${moves.length} moves`,
    last,
    position && `from ${position}`,
    optionsText(options),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function EarlierGames({
  draft: { earlier: games, options },
  play,
}: {
  draft: Draft;
  play: Play;
}) {
  if (games.length === 0) return null;
  return (
    <details class="earlier-games">
      <summary>Earlier games ({games.length})</summary>
      <ul>
        {games.map((game, i) => (
          <li key={i}>
            <button onClick={() => play.restore({ ...game, options })}>Restore</button>
            {optionsText(game.options) !== optionsText(options) && (
              <button onClick={() => play.restore(game)}>Restore with its options</button>
            )}
            <span>{summaryOf(game)}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
