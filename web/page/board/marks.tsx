// Signs on the board. Each has a shape of its own, so that none depends on its colour.
import type { Move, Point } from "../types";
import { distance, pointsText, translation, type Layout } from "./geometry";

export const Target = () => <circle class="target" r="0.12" />;
export const Removable = () => <circle class="removable" r="0.45" />;
export const Choosable = () => <circle class="choosable" r="0.45" />;
export const Exit = () => <path class="exit" d="M.2-.2 .4-.4M.22-.42H.42V-.22" />;
export const Taken = () => <path class="taken" d="M-.15-.15 .15 .15M.15-.15-.15 .15" />;
export const Arrival = () => (
  <path
    class="arrival"
    d="M-.44-.24V-.44H-.24M.24-.44H.44V-.24M.44 .24V.44H.24M-.24 .44H-.44V.24"
  />
);

function Arrow({ from, to }: { from: Point; to: Point }) {
  const length = Math.max(distance(from, to) - 0.1, 0.3);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <path
      transform={`${translation(from)} rotate(${degrees})`}
      d={`M.2-.06H${length - 0.3}V-.19L${length} 0 ${length - 0.3} .19V.06H.2Z`}
    />
  );
}

export function Hint({ move, layout }: { move: Move; layout: Layout }) {
  const end = move.to ?? move.from;
  if (!end) return null;
  const to = layout.at(end);
  return (
    <g class="hint">
      {move.from && move.to ? (
        <Arrow from={layout.at(move.from)} to={to} />
      ) : (
        <path
          transform={translation(to)}
          d="M0-.32 .09-.09 .32 0 .09 .09 0 .32-.09 .09-.32 0-.09-.09Z"
        />
      )}
    </g>
  );
}

export function Trail({ moves, layout }: { moves: Move[]; layout: Layout }) {
  return (
    <g class="trail">
      {moves.map(({ from, to, kind }, i) =>
        !to ? (
          from && <circle key={i} transform={translation(layout.at(from))} r="0.08" />
        ) : (
          <g key={i}>
            {from && <polyline points={pointsText([layout.at(from), layout.at(to)])} />}
            {from && <circle transform={translation(layout.at(from))} r="0.08" />}
            {kind !== "remove" && moves[i + 1]?.from !== to && (
              <g transform={translation(layout.at(to))}>
                <Arrival />
              </g>
            )}
          </g>
        ),
      )}
    </g>
  );
}
