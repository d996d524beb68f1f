import assert from "node:assert/strict";

import { abax, scenario } from "./session";

interface Described {
  how_to_play: string[];
  rules: { name: string; prose: string }[];
}

const described = (game: string) => JSON.parse(abax(["describe", game, "--json"])) as Described;
const sentence = (game: string, rule: string) =>
  described(game).rules.find(({ name }) => name === rule)?.prose ?? assert.fail(rule);

scenario("a game opens on how to play it, which follows the options", async (visitor) => {
  await visitor.visit("pessoi");
  await visitor.sees("You move one of your men any distance", ".how-to-play");
  assert.doesNotMatch(await visitor.page.locator(".how-to-play").innerText(), /phase|the player/);
  await visitor.page.getByText("The full rules").click();
  for (const paragraph of described("pessoi").how_to_play)
    await visitor.sees(paragraph, ".how-to-play");
  await visitor.setOption("Width", 19);
  await visitor.tab("How to play");
  await visitor.sees("19", ".how-to-play");
});

scenario("on a phone, how to play is one touch away", async (visitor) => {
  await visitor.page.setViewportSize({ width: 360, height: 740 });
  await visitor.visit("tablut");
  await visitor.button("Read how to play").click();
  const aim = await visitor.page.getByRole("heading", { name: "Winning and losing" }).boundingBox();
  assert.ok(aim && aim.y > 0 && aim.y < 200);
});

scenario("a capture is explained after the reply, and when looking back", async (visitor) => {
  const capture = sentence("pessoi", "enclosure");
  await visitor.visit("pessoi");
  await visitor.seat(1, "greedy");
  await visitor.startFrom("o5o/7/7/1xo4/7/3x3/7 x");
  await visitor.make("d2-d4");
  await visitor.reaches(2);
  await visitor.sees(capture, ".event");
  assert.equal(await visitor.page.locator(".board .earlier .taken").count(), 1);
  await visitor.button("To the start").click();
  await visitor.reaches(0);
  assert.equal(await visitor.page.locator(".event").count(), 0);
  await visitor.button("Forward").click();
  await visitor.sees("It captures c4", ".event");
});

scenario("a trap is explained", async (visitor) => {
  await visitor.visit("latrunculi");
  await visitor.seat(1, "human");
  await visitor.startFrom("o6o/8/8/8/1xo5/3x4/8/8 x");
  await visitor.play(["d3-d4"]);
  await visitor.sees(/It turns c4 into a \w+/, ".event");
});

scenario("a refusal is a sentence, with its source line one step away", async (visitor) => {
  const { page } = visitor;
  await visitor.visit("seega");
  await visitor.make("c3");
  await visitor.sees("c3 is not legal");
  await visitor.sees(sentence("seega", "placing"), ".remarks");
  assert.doesNotMatch(await page.locator(".remarks").innerText(), /placing:/);
  await page.locator(".remarks summary").click();
  await visitor.sees("placing: place", ".remarks");
  await page.locator(".remarks button.link").click();
  await visitor.sees("placing", ".cm-activeLine");
});

scenario(
  "evidence shows what is borrowed, and a source's kind, page and words",
  async (visitor) => {
    await visitor.visit();
    await visitor.upload(
      "mine.game",
      `abax 1\ngame "Mine"\nextends pessoi\nsource diary "A diary", ethnographic report, 1836, quote "they take by two"\nvouch for enclosure [attested diary "p. 49"]\n`,
    );
    await visitor.tab("Evidence");
    const row = (name: RegExp) => visitor.page.getByRole("row", { name }).first().innerText();
    assert.match(await row(/^Enclosure/), /attested\s+ethnographic report\s+\[\d+\] p\. 49/);
    assert.match(await row(/^Moving/), /borrowed from Pessoi/);
    await visitor.sees("they take by two", ".evidence ol");
  },
);

scenario("a grid on its crossings is drawn as lines, and can be played", async (visitor) => {
  await visitor.visit();
  await visitor.upload(
    "x.game",
    'abax 1\ngame "X"\nextends tic-tac-toe\nboard 3 by 3 on crossings\n',
  );
  await visitor.seat(1, "human");
  const cuts = await visitor.page.locator(".board .lines .cut").last().getAttribute("d");
  assert.equal(cuts?.match(/M/g)?.length, 12);
  await visitor.play(["b2"]);
});

scenario("the names of rules have room in the table of evidence", async (visitor) => {
  await visitor.visit("pessoi");
  await visitor.tab("Evidence");
  const name = await visitor.page.locator(".evidence tbody th").first().boundingBox();
  assert.ok(name && name.width > 90);
});
