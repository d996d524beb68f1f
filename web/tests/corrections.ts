// What was stored before a game was corrected.
import assert from "node:assert/strict";

import { scenario } from "./session";

const moves = ["=6,6", "l2-f2", "l2-f2", "a2-f1", "a2-f1"];
const earlierDigest = "348129ab36915236985ebb3ea0af4c2e";

scenario("a record with an earlier digest gets the earlier rule", async (visitor) => {
  await visitor.visit();
  const record = { game: "backgammon", moves };
  await visitor.upload("old.jsonl", JSON.stringify({ ...record, rules_digest: earlierDigest }));
  await visitor.sees("Move 0 of 5");
  assert.equal(await visitor.count(".notice.bad"), 0);
  await visitor.upload("bare.jsonl", JSON.stringify(record));
  await visitor.sees("opening=any");
});

scenario("a game begun before a correction keeps its rule", async (visitor) => {
  await visitor.visit();
  await visitor.page.evaluate((moves) => {
    const draft = { options: {}, position: "", moves, seats: ["human", "human"] };
    localStorage.setItem("abax.work.shipped/backgammon", JSON.stringify(draft));
  }, moves);
  await visitor.page.getByRole("heading", { name: "Backgammon" }).click();
  await visitor.reaches(5);
  assert.equal(await visitor.page.getByLabel("Opening").inputValue(), "any");
});
