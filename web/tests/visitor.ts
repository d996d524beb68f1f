// The gestures of a person at the workbench.
import type { Page } from "playwright-core";

export type Upload = [name: string, text: string | Buffer];

export type Gesture = "click" | "drag" | "keyboard";

export class Visitor {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  cell = (name: string) => this.page.locator(`[data-cell="${name}"]`);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  tab = (name: string) => this.page.getByRole("tab", { name }).click();
  sees = (text: string | RegExp, within = "body") =>
    this.page.locator(within).getByText(text).first().waitFor();
  // Watched for, since Playwright's own polling would add its pauses to every move.
  reaches = (ply: number) =>
    this.page.waitForFunction((n) => document.querySelector(`.board[data-ply="${n}"]`), ply);
  position = () => this.page.getByLabel("Position").inputValue();
  count = (selector: string) => this.page.locator(selector).count();

  async visit(game = "") {
    await this.page.goto(`${this.url}#${game}`);
    if (game) await this.reaches(0);
  }

  async seat(side: number, agent: string) {
    await this.page.locator(".seat select").nth(side).selectOption(agent);
  }

  async seatPeople() {
    for (let side = 1; side < (await this.count(".seat")); side++) await this.seat(side, "human");
  }

  async startFrom(position: string) {
    await this.page.getByLabel("Position").fill(position);
    const before = await this.page.locator(".position").getAttribute("data-shown");
    await this.page.keyboard.press("Enter");
    await this.page.locator(`.position:not([data-shown="${before}"])`).waitFor();
  }

  async setOption(label: string, value: number) {
    await this.tab("Rules");
    await this.page.getByLabel(label, { exact: true }).fill(String(value));
    await this.page.keyboard.press("Enter");
  }

  // People in every seat of a shipped game, after these moves.
  async begin(game: string, moves: string[] = []) {
    await this.visit(game);
    await this.seatPeople();
    await this.play(moves);
  }

  // Presses a button that asks a question, and answers it.
  async answer(button: string, text: string) {
    await this.button(button).click();
    await this.page.locator(".asking input").fill(text);
    await this.page.keyboard.press("Enter");
  }

  async restore() {
    await this.page.locator(".earlier-games").evaluate((list) => list.setAttribute("open", ""));
    await this.button("Restore").first().click();
  }

  async append(text: string) {
    await this.tab("Rules");
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  async upload(name: string, text: string | Buffer, ...others: Upload[]) {
    const files = [[name, text] satisfies Upload, ...others].map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: typeof text === "string" ? Buffer.from(text) : text,
    }));
    await this.page.setInputFiles(".masthead [type=file]", files);
  }

  async download(button: string) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).click(),
    ]);
    return Buffer.concat((await (await file.createReadStream()).toArray()) as Buffer[]).toString();
  }

  async type(move: string) {
    await this.page.getByLabel("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  // A throw is typed, and any other move made on the board.
  async make(move: string, gesture: Gesture = "click") {
    if (move.startsWith("=")) return this.type(move);
    if (move === "pass")
      return this.page.getByRole("button", { name: /^(Pass|End turn)$/ }).click();
    const [start = "", end] = move.replace(/^x|=.*/g, "").split("-");
    await this.touch(end && end !== "off" ? [start, end] : [start], gesture);
    // The first touch of a piece that can also move only picks it up.
    const picked = `[data-cell="${start}"][aria-pressed="true"]`;
    if ((!end || end === "off") && (await this.count(`.board-place:not(:has(.chooser)) ${picked}`)))
      await this.page.locator(picked).press("Enter");
    const choice = this.page.locator(`.chooser [data-move="${move}"]`);
    if (await choice.count()) await choice.click();
  }

  private async touch(cellNames: string[], gesture: Gesture) {
    const { mouse, keyboard } = this.page;
    await this.page.locator(".board").evaluate((it) => it.scrollIntoView({ block: "nearest" }));
    const cells = await this.page.evaluate(
      (names) =>
        names.map((name) => {
          const cell = document.querySelector(`[data-cell="${name}"]`);
          const { x, y, width, height } = cell?.getBoundingClientRect() ?? new DOMRect();
          return { name, x: x + width / 2, y: y + height / 2, held: cell?.ariaPressed === "true" };
        }),
      cellNames,
    );
    if (gesture === "drag") {
      for (const [i, { x, y }] of cells.entries()) {
        await mouse.move(x, y);
        if (i === 0) await mouse.down();
      }
      return mouse.up();
    }
    for (const { name, x, y } of cells.filter(({ held }) => !held)) {
      if (gesture === "click") await mouse.click(x, y);
      else
        await this.cell(name)
          .focus()
          .then(() => keyboard.press("Enter"));
    }
  }

  async play(moves: string[], gesture: Gesture = "click") {
    for (const [i, move] of moves.entries()) {
      await this.make(move, gesture);
      await this.reaches(i + 1);
    }
  }
}
