import { home, linkTo } from "./navigation";
import { publication } from "./publication";
import { studies } from "./study/running";

interface Props {
  place: string;
  visiting: boolean;
  onOpen: (files: File[]) => void;
}

export function Masthead({ place, visiting, onOpen }: Props) {
  if (visiting) {
    // The page is the publisher's, and may be framed in another.
    if (place === "published" || publication?.games.length === 1) return null;
    return (
      <header class="masthead">
        <a href="#">All games</a>
      </header>
    );
  }
  const running = studies.value.find((study) => study.running);
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.length) onOpen([...input.files]);
    input.value = "";
  };
  return (
    <header class="masthead">
      <a class="brand" href={linkTo(home)}>
        <img
          src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href}
          alt=""
          width="28"
          height="28"
        />
        Abax
      </a>
      <nav>
        {publication && <a href="#">Published</a>}
        {place !== "games" && <a href={linkTo(home)}>All games</a>}
        <a href="#studies">
          Studies
          {running && (
            <progress
              aria-label="A study is running"
              max={running.progress?.games}
              value={running.progress?.played ?? 0}
            />
          )}
        </a>
        <label
          class="button"
          title="A game or a study with the files that it names, recorded games, a published page, or saved work"
        >
          Open…
          <input class="unseen" type="file" multiple onChange={choose} />
        </label>
      </nav>
    </header>
  );
}
