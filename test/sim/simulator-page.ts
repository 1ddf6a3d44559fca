import { text } from "node:stream/consumers";
import type { Disposable, Page } from "playwright-core";

/** A file's bytes, from bytes, from text, or from a value to write as JSON. */
function bytesOf(contents) {
  const isRaw = typeof contents === "string" || Buffer.isBuffer(contents);
  return Buffer.from(isRaw ? contents : JSON.stringify(contents));
}

/** The page as a player meets it: worked by real input, and judged by what is on the screen. */
export class SimulatorPage {
  errors: string[] = [];
  requests: string[] = [];
  /** What a test has added to the page, and must not outlast it. */
  private readonly additions: Disposable[] = [];
  private readonly heldKeys = new Set<string>();

  /** Unless `isRealTime`, time passes only in `wait`, so a slow machine changes nothing. */
  constructor(
    readonly page: Page,
    readonly isRealTime: boolean,
  ) {
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  /** The script runs at each load, before the page's own. */
  async addScript(script) {
    this.additions.push(await this.page.addInitScript(script));
  }

  async expose(name, callback) {
    this.additions.push(await this.page.exposeFunction(name, callback));
  }

  /** Leaves the page as good as new. The game saves as it unloads, so storage is cleared last. */
  async leave() {
    const { page } = this;
    for (const key of this.heldKeys) await this.keyUp(key);
    await page.unrouteAll();
    for (const addition of this.additions) await addition.dispose();
    await page.goto(new URL("../blank.html", page.url()).href);
    await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
    page.removeAllListeners("pageerror").removeAllListeners("request");
  }

  async wait(ms = 40) {
    if (this.isRealTime) await this.page.waitForTimeout(ms);
    else await this.page.evaluate((ms) => pageClock.tick(ms), ms);
  }

  async keyDown(key) {
    this.heldKeys.add(key);
    await this.page.keyboard.down(key);
  }

  async keyUp(key) {
    this.heldKeys.delete(key);
    await this.page.keyboard.up(key);
  }

  /** A drop gets longer, so that the next one is not taken for chatter. */
  async tap(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.wait(["Space", "Slash"].includes(key) ? 50 : 40);
    }
  }

  /** Waits out a countdown, or the frozen second before a game goes on. */
  async getReady(ms = 1000) {
    expect(await this.screen()).toBe("get ready");
    await this.wait(ms);
  }

  /** Waits until the streak of a drop has gone. */
  settle() {
    return this.wait(150);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name) {
    await this.button(name).click();
    await this.wait();
  }

  async centreOf(name) {
    const { x, y, width, height } = await this.button(name).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  openPanel(name) {
    return this.page.locator("summary").getByText(name, { exact: true }).click();
  }

  openEverything() {
    return this.page
      .locator("details")
      .evaluateAll((all) => all.map((panel) => panel.toggleAttribute("open", true)));
  }

  /** A control of the settings, by its label. */
  field(label) {
    const start = new RegExp(`^${label}`);
    return this.page
      .locator("label", { has: this.page.getByText(label, { exact: true }) })
      .or(this.page.locator("label:has(textarea)", { hasText: start }))
      .locator("input, select, textarea");
  }

  /** Opens the panels around a control, works it as its kind needs, and leaves it. */
  async set(label, value) {
    const field = this.field(label);
    const isSelect = await field.evaluate((node) => {
      for (const panel of document.querySelectorAll("details")) panel.open ||= panel.contains(node);
      return node.matches("select");
    });
    if (typeof value === "boolean") await field.setChecked(value);
    else if (isSelect) await field.selectOption(value);
    else await field.fill(String(value));
    await field.blur();
    await this.wait();
  }

  /** Presses a button, and gives the text of the file that it downloads. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return text(await download.createReadStream());
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  screen() {
    return this.page.locator("#handheld").getAttribute("data-screen");
  }

  alerts() {
    return this.page.locator(".alert:not(:empty)").allTextContents();
  }

  /** Chooses the file, and waits until the page has taken it or refused it. */
  async openFile(panel, contents, name) {
    const buffer = bytesOf(contents);
    const picker = this.page.locator(`${panel} input[type=file]`);
    await picker.setInputFiles({ name, mimeType: "application/json", buffer });
    await this.page.locator(panel, { hasText: name }).waitFor();
    await this.wait();
  }

  openScenario(scenario, name = "test.json") {
    return this.openFile("#scenario-panel", scenario, name);
  }

  openReplay(text, name = "replay.json") {
    return this.openFile("#replay-panel", text, name);
  }

  async dropFile(contents, name) {
    await this.page.evaluate(
      ([bytes, name]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [[...bytesOf(contents)], name],
    );
    await this.page.getByText(name).first().waitFor();
    await this.wait();
  }

  async playScenario(scenario) {
    await this.openScenario(scenario);
    await this.getReady();
  }

  async reload() {
    await this.page.reload();
    await this.wait();
  }

  /** A headless window never loses the focus, except to a frame within it. */
  async loseFocus() {
    await this.page.evaluate(() => {
      document.body.appendChild(document.createElement("iframe")).contentWindow.focus();
    });
  }

  /** Drops pieces until the pit is full, and waits for the initials or the result. */
  async loseGame() {
    while ((await this.screen()) === "play") await this.tap("Space");
    await this.wait(1100);
  }

  /** Goes from the title to the screen that asks for a button for each action. */
  async openButtonMapping() {
    await this.tap("ArrowDown");
    while (!(await this.text("detail")).startsWith("Buttons")) await this.tap("ArrowUp");
    await this.tap("ArrowRight");
  }

  /** Has the drop button turn right, and the button that did that drop. */
  async swapDropAndTurn() {
    await this.openButtonMapping();
    await this.tap("Enter", "Enter", "Enter", "ArrowUp");
    while ((await this.screen()) !== "title") await this.tap("Enter");
  }

  /** All that the page has in localStorage. */
  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  /** The value of one of the game's records, as the page has stored it. */
  async record(name) {
    const entries = Object.entries(await this.stored());
    const [, text] = entries.find(([key]) => key.includes(`.save.${name}.`));
    return JSON.parse(text.slice(text.indexOf("[")))[1];
  }

  /** Waits for what comes in its own time, such as news from another tab. */
  async until(read, expected) {
    // Node's own comparison would never pass an array that Playwright made outside the sandbox.
    const hasCome = async () => JSON.stringify(await read()) === JSON.stringify(expected);
    for (let tries = 0; tries < 200 && !(await hasCome()); tries++) {
      await this.page.waitForTimeout(25);
      await this.wait(17);
    }
    expect(await read()).toEqual(expected);
  }

  async expectAccessible() {
    await this.page.addScriptTag({ path: require.resolve("axe-core/axe.min.js") });
    const { violations, passes } = await this.page.evaluate(() => axe.run());
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
  }

  /** Each LED's colour on the canvas, by row, taken just off its white core. */
  colours(selector = "#matrix"): Promise<number[][][]> {
    return this.page.locator(selector).evaluate((canvas) => {
      const size = (name) => Number(getComputedStyle(canvas).getPropertyValue(name));
      const cell = canvas.width / (size("--columns") + 2);
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return Array.from({ length: size("--rows") }, (_, y) =>
        Array.from({ length: size("--columns") }, (_, x) => {
          const at =
            4 * (Math.floor((y + 1.5) * cell) * canvas.width + Math.floor((x + 1.8) * cell));
          return [...data.subarray(at, at + 3)];
        }),
      );
    });
  }

  /** The matrix as rows of text: `#` is lit, `+` is dim and `.` is dark. */
  async picture(selector?) {
    const mark = (peak) => (peak > 170 ? "#" : peak > 75 ? "+" : ".");
    return (await this.colours(selector)).map((row) =>
      row.map((led) => mark(Math.max(...led))).join(""),
    );
  }

  /** The `[x, y]` of each lit LED, in reading order. */
  async litCells() {
    return (await this.picture()).flatMap((row, y) =>
      [...row].flatMap((mark, x) => (mark === "#" ? [[x, y]] : [])),
    );
  }

  /** The leftmost lit column: where the piece is, while the pit is empty. */
  async column() {
    return Math.min(...(await this.litCells()).map(([x]) => x));
  }
}
