// The tutorial's way from a picture of a board to a saved report.
import assert from "node:assert/strict";

import { scratchFile } from "./programs";
import { abax, scenario } from "./session";
import type { Visitor } from "./visitor";

const picture = "../docs/images/find.svg";
// The hub, and then the rim clockwise from the top, as shares of the picture's sides.
const places = [
  [0.5, 0.5],
  ...[0, 1, 2, 3, 4, 5].map((i) => [
    0.5 + 0.35 * Math.sin((i * Math.PI) / 3),
    0.5 - 0.35 * Math.cos((i * Math.PI) / 3),
  ]),
];

async function click({ page }: Visitor, points: string) {
  const drawing = page.getByLabel("The picture");
  for (const point of points.replaceAll(" ", "")) {
    const [x = 0, y = 0] = places[Number(point) - 1] ?? [];
    const { width, height } = (await drawing.boundingBox()) ?? assert.fail("no picture");
    await drawing.click({ position: { x: x * width, y: y * height } });
  }
}

async function trace(visitor: Visitor) {
  await visitor.visit();
  await visitor.button("Start from a find").click();
  await visitor.page.getByLabel("Trace a photograph").setInputFiles(picture);
  await click(visitor, "1234567");
  await visitor.button("Lines").click();
  await click(visitor, "2155 3166 4177 2345672");
  await visitor.page.waitForFunction(() => document.querySelectorAll(".cell").length === 7);
}

scenario(
  "a picture becomes a board, an arrangement is reached, and a report is saved",
  async (visitor) => {
    const { page } = visitor;
    await trace(visitor);
    await visitor.button("Counters").click();
    await click(visitor, "1 2 4 33 55 66");
    await visitor.button("Could play leave them so?").click();
    await visitor.sees("It can arise in 6 moves", ".tracing");
    await click(visitor, "7");
    await visitor.button("Could play leave them so?").click();
    await visitor.sees("It cannot arise", ".tracing");

    await page.reload();
    await visitor.tab("Picture");
    await page.locator('[aria-label="Point 7"][data-side="0"]').waitFor();
    await visitor.tab("Test");
    await page.getByRole("link", { name: "Ask a question about it" }).click();
    await page.getByLabel("Question").selectOption("Is it fair?");
    await visitor.button("Start the study").click();
    await visitor.sees(
      "the first player takes 40% to 60% of the wins.” The games contradict this",
      ".answer",
    );
    assert.match(await visitor.download("Save the report"), /The picture of the find/);
  },
  { mistakes: true },
);

scenario(
  "the picture and the text keep in step, and typed words stay",
  async (visitor) => {
    const { page } = visitor;
    await trace(visitor);
    await visitor.tab("Rules");
    const traced = await visitor.download("Save file");
    assert.match(traced, /point 2 at 50, 85\n[^]*line 2 1 5\n[^]*line 2 3 4 5 6 7 2\n/);
    await page
      .locator(".cm-content")
      .fill(traced.replace("line 2 1 5", "point 8 at 5, 5  # a pit\n  line 2 1 5, 8 6"));
    await visitor.tab("Picture");
    await visitor.button("Point 8").waitFor();
    await visitor.button("Points").click();
    await click(visitor, "5");
    await visitor.cell("5").waitFor({ state: "detached" });
    await visitor.tab("Rules");
    const text = await visitor.download("Save file");
    assert.match(text, /point 8 at 5, 5 {2}# a pit\n {2}line 2 1, 8 6\n/);
    assert.match(abax(["check", scratchFile("traced.game", text)]), /ok/);
    await visitor.tab("Picture");
    await visitor.button("Take back").click();
    await visitor.cell("5").waitFor();
    await page.getByLabel("Another picture").setInputFiles(scratchFile("notes.png", "no picture"));
    await visitor.sees("notes.png is no picture");
  },
  { mistakes: true },
);
