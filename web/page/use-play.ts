// Who moves next, and what a person may do meanwhile.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { api, messageOf } from "./api";
import { adviser, person, trainingOf } from "./players";
import type { Reason, Side } from "./types";
import { useTraining } from "./use-training";
import { keyOf, momentOf, resignation, type Shown } from "./use-view";
import { isPublished, seatsOf, type Draft, type EarlierGame } from "./work/drafts";
import type { Change } from "./work/use-draft";

const shortestThought = 350; // milliseconds, so that the eye can follow
const shortestAfterThrow = 700;
const longestWatch = 2500; // plies

export interface Remark {
  hint?: string;
  refusal?: Reason[];
  fault?: string;
}

// `following` is set while it is another tab that plays this draft.
export function usePlay(shown: Shown, draft: Draft, change: Change, following: boolean) {
  const [said, setSaid] = useState<Remark & { about: Shown }>();
  const [asking, setAsking] = useState<"hint" | "throw">();
  const question = useRef<AbortController | undefined>(undefined);

  const { frame, history } = shown;
  const seats = seatsOf(draft, shown.board);
  const current = keyOf(shown.asked) === keyOf(draft);
  const seat = seats[frame.mover] ?? person;
  const watching = !seats.includes(person);
  const open = frame.legal.length > 0;
  const stopped = shown.refused !== null || shown.misfit !== undefined;
  const halted = draft.paused || following || draft.ply !== undefined || stopped;
  const thinking = open && seat !== person && !halted;
  const learner = trainingOf(seat) ? seat : (seats.find(trainingOf) ?? "");
  const learnt = useTraining(shown, open ? learner : "", thinking);
  const chooses = frame.legal.length > 1 && !frame.throw_due;
  const learning = thinking && learner === seat && chooses ? learnt : undefined;
  const say = (remark: Remark) => setSaid({ ...remark, about: shown });

  const { position, moves } = momentOf(shown);
  const make = (move: string, paused = false) =>
    change({ position, moves: [...moves, move], paused });

  // A layout effect, so that no late answer slips in between an undo and the next frame.
  useLayoutEffect(() => {
    if (!thinking || !current || learning !== undefined) return;
    const thought = new AbortController();
    const delay = history[frame.ply - 1]?.thrown ? shortestAfterThrow : shortestThought;
    const pause = new Promise((done) => setTimeout(done, delay));
    Promise.all([api.move(momentOf(shown), seat, thought.signal), pause]).then(
      ([{ move, resigns }]) => {
        if (!thought.signal.aborted)
          make(resigns ? resignation : move, watching && (frame.ply + 1) % longestWatch === 0);
      },
      (cause: unknown) => {
        if (thought.signal.aborted) return;
        say({ fault: messageOf(cause) });
        change({ paused: true });
      },
    );
    return () => thought.abort();
  }, [shown, seat, thinking, current, learning === undefined]);

  useEffect(() => () => question.current?.abort(), [shown, current]);

  // Undo goes back to a choice, and so leaves the dice as they fell.
  const lastChoice = history
    .slice(0, frame.ply)
    .findLastIndex(({ side, thrown }) => !thrown && (watching || seats[side] === person));

  const attempt = async (move: string) => {
    if (!current) return;
    // Between two people a throw may be typed, to follow real dice or to enter a record.
    if (move.startsWith("=") && seats.some((one) => one !== person)) {
      return say({ fault: "Against the computer, the dice are not chosen." });
    }
    try {
      const known = frame.legal.some(({ text }) => text === move);
      const explanation = known ? undefined : await api.why(momentOf(shown), move);
      if (explanation && !explanation.legal) return say({ refusal: explanation.reasons });
      make(move);
    } catch (cause) {
      say({ fault: messageOf(cause) });
    }
  };

  const ask = async (about: "hint" | "throw", agent: string, use: (move: string) => void) => {
    if (asking || !current) return;
    const { signal } = (question.current = new AbortController());
    setAsking(about);
    try {
      const { move } = await api.move(momentOf(shown), agent, signal);
      if (!signal.aborted) use(move);
    } catch (cause) {
      if (!signal.aborted) say({ fault: messageOf(cause) });
    }
    setAsking(undefined);
  };

  const startFrom = async (wanted: string) => {
    await api.view(shown.variant, { position: wanted });
    change({ position: wanted, moves: [], paused: false });
  };

  // Seats that an option has taken away are kept, for when it brings them back.
  const reseat = (next: string[], paused = draft.paused) =>
    change({ seats: [...next, ...draft.seats.slice(next.length)], paused });

  const remark: Remark = said?.about === shown ? said : {};
  return {
    seats,
    remark,
    thinking,
    learning,
    watching,
    advising: asking === "hint",
    personToMove: open && seat === person,
    agentWaits: open && seat !== person && halted,
    canUndo: lastChoice >= 0,
    canHint: open && !thinking && !frame.throw_due && !asking,
    say,
    startFrom,
    wait: () =>
      say({
        fault: !open
          ? "The game is over. Choose New game, or Undo."
          : halted
            ? "It is the computer's move. Choose Play on from here."
            : "It is the computer's move.",
      }),
    attempt: (move: string) => void attempt(move),
    hint: () => void ask("hint", adviser(isPublished(draft)), (hint) => say({ hint })),
    throwDice: () => void ask("throw", "random", make),
    look: (ply: number | undefined) => change({ ply }),
    pause: () => change({ paused: true }),
    resume: () => change({ position, moves, paused: false }),
    undo: () => change({ moves: moves.slice(0, lastChoice), paused: watching }),
    restart: () => change({ position, moves: [], paused: false }),
    restore: (game: EarlierGame) => change({ ...game, paused: true }),
    swap: () => reseat([...seats.slice(-1), ...seats.slice(0, -1)]),
    // Agents alone wait to be started, since that may be only a step on the way to changing sides.
    seat: (side: Side, agent: string) => {
      const next = seats.with(side, agent);
      reseat(next, draft.paused || (!watching && !next.includes(person)));
    },
  };
}

export type Play = ReturnType<typeof usePlay>;
