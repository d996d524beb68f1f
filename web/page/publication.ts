// Pages for visitors. web/server/publication.cpp writes what they carry.
import type { GalleryEntry, Options, Texts } from "./types";

export interface PublishedGame extends GalleryEntry {
  text: string;
  files: Texts;
  options: Options;
  rules_digest: string;
}

export interface Publication {
  training: string;
  games: PublishedGame[];
  weights: Texts;
}

export const publicationIn = (page: Document) =>
  JSON.parse(page.getElementById("publication")?.textContent ?? "null") as Publication | null;

export const publication = publicationIn(document);

// The title and the publication come first in the site's page, and together.
export const published = (site: string, head: string) =>
  site.replace(/<title>[^]*?<\/script>/, () => head);
