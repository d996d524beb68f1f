import { render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { api, messageOf, outage } from "./api";
import { Bench } from "./bench";
import { Materials } from "./board/pieces";
import { Gallery, PublishedGallery } from "./gallery";
import { Masthead } from "./masthead";
import { home, useAddress } from "./navigation";
import { Publishing, publishing } from "./panels/publish";
import { RecordBar } from "./panels/record-bar";
import { publication } from "./publication";
import { Findings } from "./study/findings";
import { Studies, StudyPage } from "./study/pages";
import { loadStudies, startStudy } from "./study/running";
import type { GalleryEntry, Texts } from "./types";
import { Alert, noStorage, Shipped } from "./words";
import { isPublished } from "./work/drafts";
import type { RecordFile } from "./work/files";
import { openFiles } from "./work/opening";
import { read } from "./work/shelf";
import { hasStorage, hasUnkeptWork, loadDrafts, publishedId, readDraft } from "./work/store";
import { keepFile, useRecords } from "./work/use-records";

import "./styles/shared.css";
import "./styles/base.css";
import "./styles/gallery.css";
import "./styles/catalogue.css";
import "./styles/bench.css";
import "./styles/sides.css";
import "./styles/board.css";
import "./styles/panels.css";
import "./styles/analysis.css";
import "./styles/lab.css";
import "./styles/tracing.css";
import "./styles/prose.css";
import "./styles/touch.css";

// A page with one published game opens on it.
function placeAt(address: string) {
  const [only, another] = publication?.games ?? [];
  if (address === "") return !only ? "games" : another ? "published" : publishedId(only);
  return /^(games|studies|findings|record)$|\//.test(address) ? address : `shipped/${address}`;
}

function App() {
  const { address, serial, go, rename } = useAddress();
  const [games, setGames] = useState<GalleryEntry[]>();
  const [fault, setFault] = useState<{ text: string; serial: number }>();
  const [out, setOut] = useState(false);
  const { records, ...filed } = useRecords(() => go("record"));
  const [tab, setTab] = useState("How to play");
  const addFiles = useRef<((files: Texts) => void) | undefined>(undefined);

  const place = useMemo(() => placeAt(address), [address, serial]);
  const first = useMemo(() => readDraft(place), [serial]);
  const visiting = place === "published" || isPublished({ id: place });
  const complain = (cause: unknown) => setFault({ text: messageOf(cause), serial });
  const start = (id: string, on = "Rules") => {
    setTab(on);
    go(id);
    scrollTo(0, 0);
  };

  useLayoutEffect(() => {
    outage.onChange = setOut;
    api.games().then(setGames, complain);
    addEventListener(
      "beforeunload",
      (event) => (hasUnkeptWork() || publishing.value) && event.preventDefault(),
    );
  }, []);
  useEffect(() => {
    if (place === "games" || place === "published") setTab("How to play");
  }, [place]);

  const open = async (files: File[]) => {
    const opened = await openFiles(files);
    if ("records" in opened) {
      for (const file of opened.records) await keepFile(file);
      const game = place === "record" ? records?.foreign?.game : place;
      return opened.records[0] && filed.open(opened.records[0], game);
    }
    if ("backup" in opened) return loadStudies().then(() => go(home));
    if ("study" in opened) return go(`study/${startStudy({ source: opened.study })}`);
    if ("id" in opened) return go(opened.id);
    if (!addFiles.current)
      throw new Error("That is a library. Open it with the game that uses it.");
    addFiles.current(opened.libraries);
  };
  const reopen = (key: string) =>
    void read<RecordFile>(key).then((file) => file && filed.open(file));

  const content = (shipped: GalleryEntry[]) => {
    if (place === "games")
      return <Gallery key={serial} games={shipped} onStart={start} onFile={reopen} />;
    if (place === "published") return <PublishedGallery />;
    if (place === "studies") return <Studies key={serial} go={go} />;
    if (place.startsWith("study/"))
      return <StudyPage key={serial} id={place.slice("study/".length)} />;
    if (place.startsWith("findings"))
      return <Findings key={serial} go={go} first={place !== "findings"} />;
    if (place === "record" && records?.damage) return <Alert text={records.damage} />;
    const lacking = first?.text === undefined && !shipped.some(({ name }) => name === first?.base);
    if (!first || lacking)
      return <Alert text={`There is no game \`${address}\` in this browser.`} />;
    return (
      <Bench
        key={serial}
        first={first}
        {...{ tab, addFiles }}
        onTab={setTab}
        onNewId={rename}
        onStart={start}
      />
    );
  };

  return (
    <Shipped.Provider value={games ?? []}>
      <Materials />
      <Masthead
        place={place}
        visiting={visiting}
        onOpen={(files) => void open(files).catch(complain)}
      />
      {out && (
        <Alert text="The server does not answer. Start `abax serve` again, and this page will go on." />
      )}
      {!visiting && (hasUnkeptWork() || !hasStorage()) && <Alert text={noStorage} />}
      <Publishing />
      {fault?.serial === serial && <Alert text={fault.text} />}
      {place === "record" && records && (
        <RecordBar
          records={records}
          onChoose={(file) => void filed.show(file)}
          onGame={(id) => void filed.readAs(records, id)}
        />
      )}
      {games && content(games)}
    </Shipped.Provider>
  );
}

await Promise.all([loadDrafts(), loadStudies()]);
document.getElementById("starting")?.remove();
render(<App />, document.body.appendChild(document.createElement("div")));
