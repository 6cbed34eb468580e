// The built UI in Chromium, as a client of the real `sightline-host`. Only Tauri's bridge is a stand-in.

import fs from "node:fs";
import path from "node:path";
import axe from "axe-core";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { Host, type HostOptions } from "./host";
import { inPseudo, lengthened } from "./pseudo";
import { built, checkout, patience, type Scratch } from "./scratch";

const ORIGIN = "http://tauri.localhost";
const tauri = JSON.parse(fs.readFileSync(path.join(checkout, "src-tauri/tauri.conf.json"), "utf8"));

export const PHONE: BrowserContextOptions = {
  viewport: { width: 380, height: 760 },
  hasTouch: true,
};

export interface Options extends BrowserContextOptions {
  /** Whether the scratch project is opened first. The default is true. */
  project?: boolean;
  host?: HostOptions;
  /** Whether every message is lengthened and marked. `get` still takes the English name. */
  pseudo?: boolean;
}

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Runs in the page, in place of the bridge that Tauri injects. */
function installBridge(): void {
  let deliver = (message: object): unknown => message;
  let index = 0;
  Object.assign(window, {
    deliverEvent: (message: object) => deliver({ index: index++, message }),
    __TAURI_INTERNALS__: {
      transformCallback(callback: typeof deliver) {
        deliver = callback;
        // A channel waits for the index 0, so the events before it was made must not count.
        index = 0;
      },
      async invoke(command: string, payload: { hello?: object }) {
        const { reply, error } =
          command === "listen"
            ? await Reflect.get(window, "connectPage")(JSON.stringify(payload.hello))
            : await Reflect.get(window, "callHost")(JSON.stringify(payload));
        if (error) throw error;
        return reply;
      },
    },
  });
}

/** Turns a rejection into a value, because Playwright would pass the page only its message. */
function settle(call: Promise<unknown>): Promise<object> {
  return call.then(
    (reply) => ({ reply }),
    (error) => ({ error }),
  );
}

/** Waits for a box, because an element has none if it is redrawn between being found and measured. */
export function boxOf(target: Locator) {
  return vi.waitUntil(() => target.boundingBox(), { timeout: patience, interval: 25 });
}

export class Window {
  private constructor(
    readonly page: Page,
    readonly host: Host,
    /** The folders that the UI has asked for. */
    readonly listed: Set<string>,
    /** The arguments of the last call of each command. */
    readonly asked: Map<string, unknown>,
    readonly pseudo: boolean,
  ) {}

  /** Starts a host and loads the UI. The page and `host.call` share one client. */
  static async open(
    scratch: Scratch,
    { project = true, pseudo = false, host: hostOptions, ...device }: Options = {},
  ): Promise<Window> {
    const host = new Host(scratch, hostOptions);
    if (project) await host.call("project.open", { path: scratch.project });

    browser ??= chromium.launch({ executablePath: process.env.SIGHTLINE_CHROMIUM });
    const context = await (
      await browser
    ).newContext({ viewport: { width: 1280, height: 800 }, ...device });
    context.setDefaultTimeout(patience);
    const page = await context.newPage();
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    onTestFinished(async ({ task }) => {
      if (task.result?.errors) await page.screenshot({ path: built("failed-test.png") });
      await context.close();
      expect(errors).toEqual([]);
    });

    await context.grantPermissions(["clipboard-read", "clipboard-write"], { origin: ORIGIN });
    await page.route(`${ORIGIN}/**`, (route) => {
      const file = path.join(checkout, "ui/dist", new URL(route.request().url()).pathname);
      const headers = { "Content-Security-Policy": tauri.app.security.csp };
      if (pseudo && file.endsWith(".ftl"))
        return route.fulfill({ body: lengthened(fs.readFileSync(file, "utf8")) });
      return fs.existsSync(file) ? route.fulfill({ path: file, headers }) : route.abort();
    });
    const listed = new Set<string>();
    const asked = new Map<string, unknown>();
    await page.exposeFunction("connectPage", (hello: string) =>
      settle(host.connect(JSON.parse(hello))),
    );
    await page.exposeFunction("callHost", (payload: string) => {
      const { name, args } = JSON.parse(payload);
      if (name === "folder.list") listed.add(args.folder);
      asked.set(name, args);
      return settle(host.call(name, args));
    });
    await page.addInitScript(installBridge);
    // An event is lost while the page reloads, as it is in the real window.
    host.onevent = (event) =>
      void page.evaluate((it) => Reflect.get(window, "deliverEvent")(it), event).catch(() => {});
    await page.goto(`${ORIGIN}/index.html`);
    await page.waitForFunction(() => performance.getEntriesByName("loaded").length > 0);
    return new Window(page, host, listed, asked, pseudo);
  }

  get(role: Parameters<Page["getByRole"]>[0], name?: string): Locator {
    return this.page.getByRole(role, {
      name: this.pseudo && name ? inPseudo(name) : name,
      exact: true,
    });
  }

  readonly conversation = (): Promise<string> => this.get("log", "Conversation").innerText();
  readonly draft = (): Promise<string> => this.get("textbox", "Message").inputValue();
  readonly clipboard = (): Promise<string> =>
    this.page.evaluate(() => navigator.clipboard.readText());

  /** The accessible label, or else the text, of whatever has the focus. */
  readonly focused = (): Promise<string | undefined> =>
    this.page.evaluate(
      () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent?.trim(),
    );

  async send(text: string): Promise<void> {
    await this.get("textbox", "Message").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Runs an action through the palette, which every layout has. */
  async perform(action: string): Promise<void> {
    await this.page.keyboard.press("Control+Shift+P");
    await this.get("option", action).click();
  }

  readonly chips = (): Promise<string[]> =>
    this.get("list", "Context").getByRole("listitem").allInnerTexts();

  async choose(entry: string, item: string): Promise<void> {
    await this.get("treeitem", entry).click({ button: "right" });
    await this.get("menuitem", item).click();
  }

  readonly tabs = (): Promise<string[]> =>
    this.#names(this.get("tablist", "Chats").getByRole("tab"));
  readonly front = async (): Promise<string | undefined> =>
    (await this.#names(this.get("tablist", "Chats").getByRole("tab", { selected: true })))[0];
  readonly threads = (): Promise<string[]> =>
    this.#names(this.get("tree", "Threads").getByRole("treeitem"));

  async chooseOnTab(tab: string, item: string): Promise<void> {
    await this.get("tab", tab).click({ button: "right" });
    await this.get("menuitem", item).click();
  }

  readonly rows = (): Promise<string[]> =>
    this.#names(this.get("tree", "Files").getByRole("treeitem"));
  readonly selected = (): Promise<string[]> =>
    this.#names(this.page.getByRole("treeitem", { selected: true }));
  readonly results = (): Promise<string[]> =>
    this.#names(this.get("tree", "Search results").getByRole("treeitem"));

  /** The names of the rows that are drawn. */
  #names(rows: Locator): Promise<string[]> {
    return rows.evaluateAll((all) => all.map((row) => row.ariaLabel ?? row.textContent.trim()));
  }

  /** Taps a target, which must be large enough for a finger. */
  async tap(...target: Parameters<Window["get"]>): Promise<void> {
    const box = await boxOf(this.get(...target));
    expect(Math.min(box.width, box.height), target.join()).toBeGreaterThanOrEqual(44);
    await this.get(...target).tap();
  }

  /** The violations that axe finds against WCAG A and AA, or against the rules given. */
  async violations(
    runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
  ): Promise<string[]> {
    if (await this.page.evaluate(() => !("axe" in window))) await this.page.evaluate(axe.source);
    const found: axe.AxeResults = await this.page.evaluate(
      `axe.run(${JSON.stringify({ runOnly })})`,
    );
    return found.violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`),
    );
  }
}
