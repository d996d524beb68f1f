import { useEffect, useState } from "preact/hooks";

import { Picture } from "./board/picture";
import { FilterChoices, useFiltered, type Filters } from "./catalogue/filters";
import { Find } from "./catalogue/find";
import { searched } from "./catalogue/search";
import { Timeline } from "./catalogue/timeline";
import { linkTo } from "./navigation";
import { publication } from "./publication";
import type { GalleryEntry } from "./types";
import { blankGame } from "./work/blank";
import { OwnWork } from "./work/own-work";
import { addDraft, publishedId } from "./work/store";

function Cards<Game extends GalleryEntry>(props: {
  games: Game[];
  addressOf: (game: Game) => string;
}) {
  return (
    <ul class="cards">
      {props.games.map((game) => (
        <li key={game.name}>
          <a href={linkTo(props.addressOf(game))}>
            <figure>
              {game.board && <Picture board={game.board} pieces={game.pieces ?? []} />}
            </figure>
            <h2>{game.title}</h2>
            <small>{[game.dates, game.places?.[0]].filter(Boolean).join(", ")}</small>
            <p>{game.about}</p>
          </a>
        </li>
      ))}
    </ul>
  );
}

export function PublishedGallery() {
  const games = publication?.games ?? [];
  useEffect(() => {
    document.title = games.map(({ title }) => title).join(", ");
  }, []);
  return (
    <main class="gallery published">
      <header>
        <h1>Choose a game</h1>
        <p>Play it, and see where each of its rules comes from.</p>
      </header>
      <Cards games={games} addressOf={publishedId} />
    </main>
  );
}

export function Gallery({
  games,
  onStart,
  onFile,
}: {
  games: GalleryEntry[];
  onStart: (id: string, tab?: string) => void;
  onFile: (key: string) => void;
}) {
  const [search, setSearch] = useState("");
  const [filters, setFilters] = useState<Filters>({});
  const [timeline, setTimeline] = useState(false);
  const [finding, setFinding] = useState(false);
  useEffect(() => {
    document.title = "Abax";
  }, []);
  const found = searched(useFiltered(games, filters), search);
  return (
    <main class="gallery">
      <header>
        <h1>Board games, with their evidence</h1>
        <p>Play one, see where each rule comes from, change it, and find out what that does.</p>
        <div class="toolbar">
          <input
            type="search"
            aria-label="Find a game"
            placeholder="Find a game"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <button onClick={() => onStart(addDraft({ name: "untitled", text: blankGame }))}>
            Start a blank game
          </button>
          <button aria-expanded={finding} onClick={() => setFinding(!finding)}>
            Start from a find
          </button>
          <a class="button" href="#findings/first">
            Do games stall on the Colchester board?
          </a>
        </div>
      </header>
      {finding && <Find onStart={onStart} />}
      <OwnWork {...{ search, onFile }} />
      <div class="toolbar filters">
        <FilterChoices {...{ games, filters }} onChange={setFilters} />
        <label>
          <input type="checkbox" onChange={() => setTimeline(!timeline)} /> Timeline
        </label>
      </div>
      {found.length === 0 && <p>No shipped game matches that.</p>}
      {timeline ? (
        <Timeline games={found} />
      ) : (
        <Cards games={found} addressOf={({ name }) => name} />
      )}
    </main>
  );
}
