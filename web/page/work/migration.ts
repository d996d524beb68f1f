// Drafts without a `format` were stored before these games were corrected, and hold no digest.
import type { Options } from "../types";
import type { Draft, EarlierGame } from "./drafts";

const earlierRules: Record<string, Options> = {
  backgammon: { opening: "any" },
  oware: { cycle: "any" },
  "turkish-draughts": { draws: false },
  "international-draughts": { draws: false },
};

function earlierOptions({ name, base, text, files }: Partial<Draft>) {
  const texts = [text ?? `extends ${base ?? name}`, ...Object.values(files ?? {})].join("\n");
  const parents = [...texts.matchAll(/^\s*extends\s+([\w-]+)/gim)];
  const options = parents.flatMap(([, game]) =>
    Object.entries(earlierRules[game?.toLowerCase() ?? ""] ?? {}),
  );
  // A variant that has its own use for the name leaves its parent's option a longer one.
  const declares = (option: string) =>
    new RegExp(`^\\s*(option|define|state|region|action)\\s+${option}\\b`, "im").test(texts);
  return Object.fromEntries(
    options.map(([option, value]) => [declares(option) ? `inherited_${option}` : option, value]),
  );
}

// Games that were begun under the earlier rules keep them.
export function migrated(stored: Partial<Draft>): Partial<Draft> {
  if (stored.format !== undefined) return stored;
  const earlier = earlierOptions(stored);
  const kept = <Game extends Partial<EarlierGame>>(game: Game) =>
    game.moves?.length ? { ...game, options: { ...earlier, ...game.options } } : game;
  return { ...kept(stored), earlier: (stored.earlier ?? []).map(kept) };
}
