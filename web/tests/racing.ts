import assert from "node:assert/strict";

import { scenario } from "./session";

scenario(
  "a man enters by a button, and bears off by a button or a second click",
  async (visitor) => {
    await visitor.begin("tabula");
    await visitor.startFrom("(2x)x10/o11 x dice=1,2,3 bar=1/0");
    await visitor.sees("on the bar", ".tray");
    await visitor.button("Enter on c1").click();
    await visitor.reaches(1);
    assert.equal(await visitor.count(".tray .die"), 2);

    await visitor.startFrom("(2x)x10/o11 x dice=1,2");
    await visitor.button("Bear off b2").click();
    await visitor.reaches(1);
    await visitor.cell("a2").click();
    await visitor.cell("a2").click();
    await visitor.reaches(2);
    assert.match(await visitor.position(), /^x11\/o11 o/);
  },
);

scenario("a click on a pit sows it", async (visitor) => {
  await visitor.begin("kalah");
  await visitor.sees("to choose", ".status");
  await visitor.cell("d1").click();
  await visitor.reaches(1);
  assert.equal(await visitor.cell("e1").getAttribute("aria-label"), "e1, seed × 5, play e1");
  assert.equal(await visitor.count(".board .seeds ellipse"), 48);
});
