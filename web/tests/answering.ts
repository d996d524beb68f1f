// Every event has its rule and every attempt its answer, in view, on a board that stays still.
import assert from "node:assert/strict";

import { scenario } from "./session";
import type { Visitor } from "./visitor";

async function from(visitor: Visitor, game: string, position: string) {
  await visitor.begin(game);
  await visitor.startFrom(position);
}

scenario(
  "a hit has its own rule, says where the man went, and crosses nobody out",
  async (visitor) => {
    await from(visitor, "ur", "8/x1o5/8 x dice=2 hand=6/6");
    await visitor.play(["a2-c2"]);
    await visitor.sees("goes back to its owner's hand", ".event");
    await visitor.sees("That makes 7 in hand for the second player", ".event");
    assert.equal(await visitor.count(".board .taken"), 0);
    await from(visitor, "oware", "(4s)2s(2s)s/s4(3s) x");
    await visitor.play(["f1"]);
    assert.equal(await visitor.count(".board .taken"), 3);
  },
);

scenario("a removal names and marks its mill", async (visitor) => {
  await visitor.begin("nine-mens-morris", ["a1", "b2", "d1", "d2", "g1", "xb2"]);
  await visitor.sees("because of a1, d1 and g1", ".remarks");
  assert.equal(await visitor.count(".board .cause"), 3);
});

scenario("with dice, each wrong attempt is refused as what it was", async (visitor) => {
  await visitor.begin("ur");
  await visitor.cell("d1").click();
  await visitor.sees("a throw is due first", ".remarks");
  await visitor.startFrom("8/2xo4/8 x dice=1 hand=2/2");
  await visitor.make("c2-d2");
  await visitor.sees("c2-d2 is not legal: d2 is closed", ".remarks");
  await visitor.cell("c2").click();
  await visitor.sees("c2-off is not legal", ".remarks");
});

scenario(
  "a throw that is lost leaves a trace, and a move out of turn is answered",
  async (visitor) => {
    await visitor.begin("ur", ["=0", "pass"]);
    await visitor.sees("The throw of 0 was not played", ".event");
    await visitor.visit("pessoi");
    await visitor.seat(1, "mcts:seconds=5");
    await visitor.play(["d4"]);
    await visitor.cell("a1").click();
    await visitor.sees("It is the computer's move", ".remarks");
  },
);

scenario("no button moves when a note comes, or an option is typed", async (visitor) => {
  const { page } = visitor;
  const placeOf = (name: string) =>
    visitor.button(name).evaluate((it) => it.getBoundingClientRect().y + scrollY);
  await from(visitor, "pessoi", "o5o/7/7/1xo4/7/3x3/7 x");
  const before = await placeOf("Forward");
  await visitor.play(["d2-d4"]);
  await visitor.sees("It captures c4", ".event");
  assert.equal(await placeOf("Forward"), before);
  await visitor.tab("Rules");
  await page.getByLabel("Cap", { exact: true }).fill("50");
  await visitor.button("New variant").click({ delay: 300 });
  await visitor.sees("A variant of Pessoi", "h1");
});

scenario("on a phone a long board stands up, and a refusal is in view", async (visitor) => {
  await visitor.page.setViewportSize({ width: 360, height: 640 });
  await visitor.visit("backgammon");
  assert.ok(((await visitor.cell("a1").boundingBox())?.width ?? 0) >= 36);
  await visitor.cell("a1").click();
  const answer = await visitor.page.getByText("a throw is due first").boundingBox();
  assert.ok(answer && answer.y > 0 && answer.y + answer.height < 640);
});
