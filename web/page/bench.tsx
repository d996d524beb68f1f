// One game: the board on one side, and its text, evidence and tests on the other.
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { Cite } from "./catalogue/cite";
import { Cousins } from "./catalogue/cousins";
import { RulesDesk, type Reveal } from "./editor/rules-desk";
import { Trial } from "./lab/trial";
import { EvidenceTable } from "./panels/evidence";
import { HowToPlay } from "./panels/how-to-play";
import type { Places } from "./panels/place";
import { Publish } from "./panels/publish";
import { Tabs } from "./panels/tabs";
import { Table } from "./table";
import { drawingIn, isDrawn } from "./tracing/drawing";
import { Tracing } from "./tracing/tracing";
import type { Texts } from "./types";
import { useView } from "./use-view";
import { Alert, Prose } from "./words";
import { isOwn, isPublished, variantOf, type Draft } from "./work/drafts";
import { draftFor } from "./work/opening";
import { hasStorage } from "./work/store";
import { useDraft } from "./work/use-draft";

interface Props {
  first: Draft; // as it was when the bench opened
  tab: string;
  addFiles: { current: ((files: Texts) => void) | undefined };
  onTab: (tab: string) => void;
  onNewId: (id: string) => void;
  onStart: (id: string) => void; // of another draft
}

const typingDelay = 30;

// The same object for as long as the rules are the same, and behind the typing by a moment.
function useVariant(draft: Draft) {
  const wanted = JSON.stringify(variantOf(draft));
  const [settled, setSettled] = useState(wanted);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(wanted), typingDelay);
    return () => clearTimeout(timer);
  }, [wanted]);
  return useMemo(() => variantOf(draft), [settled]);
}

export function Bench({ first, tab, addFiles, onTab, onNewId, onStart }: Props) {
  const { draft, change, following, copied } = useDraft(first, onNewId);
  const [reveal, setReveal] = useState<Reveal>();
  const variant = useVariant(draft);
  const { shown, fault } = useView(variant, draft);
  const game = shown?.description;
  const visiting = isPublished(draft);

  useEffect(() => {
    document.title = `${game?.title ?? draft.name}${visiting ? "" : " · Abax"}`;
  }, [game?.title, draft.name]);
  useEffect(() => {
    if (fault && !shown && !visiting && tab !== "Picture") onTab("Rules");
  }, [fault, shown]);

  const places: Places = {
    file: `${variant.game}.game`,
    onReveal: visiting
      ? undefined
      : (at) => {
          onTab("Rules");
          setReveal({ at });
        },
  };
  const showInstructions = () => {
    onTab("How to play");
    document.querySelector(".desk")?.scrollIntoView();
  };

  const drawn = isOwn(draft) && isDrawn(draft.text);
  const drawing = drawn ? drawingIn(draft.text ?? "") : undefined;
  const untraced = drawing && !drawing.others && drawing.lines.length === 0;
  const faultNotice =
    fault && untraced ? (
      <p class="notice">
        The board will be here once it has some points and a line. Click them under Picture.
      </p>
    ) : (
      fault && (
        <p class="notice bad">
          <Prose text={fault.message} />
          {shown && <small>The board keeps the last rules that were free of errors.</small>}
          {!shown && Object.keys(draft.options).length > 0 && !visiting && (
            <button onClick={() => change({ options: {} })}>Reset the options</button>
          )}
        </p>
      )
    );

  const howToPlay = shown && <HowToPlay shown={shown} />;
  const evidence = game && <EvidenceTable game={game} {...places} />;
  const panels = visiting
    ? { "How to play": howToPlay, Evidence: evidence }
    : {
        "How to play": howToPlay,
        Rules: (
          <RulesDesk
            {...{ draft, change, variant, shown, fault, reveal, places, addFiles, onStart }}
            wanted={tab === "Rules"}
          />
        ),
        ...(drawn && {
          Picture: (
            <Tracing {...{ draft, change }} variant={shown && !fault ? variant : undefined} />
          ),
        }),
        Evidence: evidence,
        Cousins: tab === "Cousins" && shown && <Cousins {...{ variant, onStart }} />,
        Test: <Trial {...{ draft, variant, shown }} broken={!!fault} />,
      };

  return (
    <main class={visiting ? "bench visiting" : "bench"}>
      <header>
        <h1>{game?.title ?? draft.name}</h1>
        <p>{game?.about}</p>
        <div class="toolbar">
          <button class="to-instructions" onClick={showInstructions}>
            Read how to play
          </button>
          {!visiting && <Cite variant={variant} broken={!!fault || !shown} />}
          {!visiting && <Publish variant={variant} broken={!!fault || !shown} />}
        </div>
      </header>
      {copied && (
        <Alert
          text={`Another tab changed this text too. Both are kept: this one is now \`${draft.name}.game\`.`}
        />
      )}
      <section class="table" aria-label="Play">
        {shown ? (
          <Table {...{ shown, draft, change, following, places }}>{faultNotice}</Table>
        ) : (
          faultNotice
        )}
      </section>
      <Tabs chosen={tab in panels ? tab : "How to play"} onChoose={onTab} panels={panels} />
      {visiting && (
        <footer>
          {!hasStorage() && "Nothing is kept here, so a reload starts afresh. "}
          Made with Abax.{" "}
          <button
            class="link"
            onClick={() => onStart(draftFor({ ...draft, text: draft.text ?? "" }))}
          >
            Edit a copy of these rules
          </button>
        </footer>
      )}
    </main>
  );
}
