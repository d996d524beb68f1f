import { useEffect, useState } from "preact/hooks";

import { Picture } from "./board/picture";
import { addressOf, discardDraft, editedGames } from "./drafts";
import type { GalleryEntry } from "./types";

function OwnGames() {
  const [names, setNames] = useState(editedGames);
  const discard = (name: string) => {
    if (!confirm(`Discard your text of ${name}?`)) return;
    discardDraft(name);
    setNames(editedGames());
  };
  if (names.length === 0) return null;
  return (
    <section class="own-games">
      <h2>Your texts, kept in this browser</h2>
      <ul>
        {names.map((name) => (
          <li key={name}>
            <a href={addressOf(name)}>{name}.game</a>
            <button aria-label={`Discard ${name}`} onClick={() => discard(name)}>
              Discard
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Gallery({ games }: { games: GalleryEntry[] }) {
  const [search, setSearch] = useState("");
  useEffect(() => {
    document.title = "Abax";
  }, []);
  const found = games.filter(({ name, title, about }) =>
    `${name} ${title} ${about}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <main class="gallery">
      <header>
        <h1>Board games, with their evidence</h1>
        <p>Play one, see where each rule comes from, change it, and find out what that does.</p>
        <input
          type="search"
          aria-label="Find a game"
          placeholder="Find a game"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </header>
      <OwnGames />
      {found.length === 0 && <p>No game matches that.</p>}
      <ul class="cards">
        {found.map(({ name, title, about, board, pieces }) => (
          <li key={name}>
            <a href={addressOf(name)}>
              <figure>{board && <Picture board={board} pieces={pieces ?? []} />}</figure>
              <h2>{title}</h2>
              <p>{about}</p>
            </a>
          </li>
        ))}
      </ul>
    </main>
  );
}
