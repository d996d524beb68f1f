// The board, with its players, the state of play and the moves so far.
import type { ComponentChildren } from "preact";

import { AnalysisPanel } from "./analysis/analysis";
import { useAnalysis } from "./analysis/use-analysis";
import { Legend } from "./board/legend";
import { PlayingBoard } from "./board/playing-board";
import { Controls, Downloads, PositionField } from "./panels/controls";
import { EarlierGames } from "./panels/earlier-games";
import { MoveList } from "./panels/move-list";
import type { Places } from "./panels/place";
import { Remarks } from "./panels/remarks";
import { Seat } from "./panels/seat";
import { Status } from "./panels/status";
import { usePlay } from "./use-play";
import type { Shown } from "./use-view";
import { isPublished, type Draft } from "./work/drafts";
import type { Change } from "./work/use-draft";

interface Props {
  shown: Shown;
  draft: Draft;
  change: Change;
  following: boolean;
  places: Places;
  children: ComponentChildren; // shown under the board
}

export function Table({ shown, draft, change, following, places, children }: Props) {
  const play = usePlay(shown, draft, change, following);
  const { board, frame, description } = shown;
  const visiting = isPublished(draft);
  const analysing = useAnalysis(shown, visiting);
  const { mistakeAt } = analysing;
  return (
    <>
      <Status shown={shown} play={play} />
      <PlayingBoard
        board={board}
        frame={frame}
        game={description}
        active={play.personToMove}
        hint={play.remark.hint ?? mistakeAt(frame.ply + 1)?.better}
        onMove={play.attempt}
        onWait={play.wait}
      />
      <Remarks {...{ shown, play, draft, places }}>{children}</Remarks>
      <Controls play={play} />
      <div class="seats">
        {play.seats.map((agent, side) => (
          <Seat
            key={side}
            {...{ shown, side, agent, visiting }}
            onChange={(next) => play.seat(side, next)}
          />
        ))}
      </div>
      <Legend board={board} game={description} />
      <MoveList shown={shown} cursor={{ ply: draft.ply, go: play.look }} mistakeAt={mistakeAt} />
      <AnalysisPanel {...{ shown, analysing, visiting }} look={play.look} />
      <EarlierGames draft={draft} play={play} />
      {!visiting && <PositionField position={frame.position} play={play} />}
      <Downloads shown={shown} />
    </>
  );
}
