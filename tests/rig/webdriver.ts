// A client of WebKitWebDriver, which finds elements by their role and name.

import fs from "node:fs";
import { expect, vi } from "vitest";
import { patience } from "./scratch";

/** The key under which the WebDriver standard passes an element's id. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
/** For each role, the selector of the elements that have it without a `role` attribute. */
const NATIVE_ELEMENTS: Record<string, string> = {
  button: "button:not([role])",
  textbox: "input, textarea",
  list: "ul",
  article: "article",
  link: "a",
  searchbox: "input",
  region: "section",
};

/** Repeats `attempt` until it no longer throws, and returns its result. */
export function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(attempt, { timeout: patience, interval: 25 });
}

export class WebDriver {
  protected session = "";

  constructor(readonly port: number) {}

  /** Waits for the element with this role and name, as WebKit's accessibility tree has them. */
  find(role: string, name: string): Promise<string> {
    const value = `:is(${[`[role=${role}]`, NATIVE_ELEMENTS[role]].filter(Boolean).join()}):not([inert] *)`;
    return eventually(async () => {
      const labels = [];
      for (const found of await this.request("POST", `${this.session}/elements`, {
        using: "css selector",
        value,
      })) {
        const label = await this.elementRequest(found[ELEMENT], "computedlabel").catch(() => null);
        if (
          label === name &&
          (await this.elementRequest(found[ELEMENT], "computedrole")) === role
        ) {
          // A virtual list hides a new row for the frame in which it measures it.
          expect(await this.run("return getComputedStyle(arguments[0]).visibility", found)).toBe(
            "visible",
          );
          return found[ELEMENT];
        }
        labels.push(label);
      }
      throw new Error(`no ${role} named ${name} among ${JSON.stringify(labels)}`);
    });
  }

  async click(role: string, name: string): Promise<void> {
    await eventually(async () => this.elementRequest(await this.find(role, name), "click", {}));
  }

  async type(name: string, text: string, role = "textbox"): Promise<void> {
    await this.elementRequest(await this.find(role, name), "value", { text });
  }

  async text(role: string, name: string): Promise<string> {
    return this.run("return arguments[0].value ?? arguments[0].innerText", {
      [ELEMENT]: await this.find(role, name),
    });
  }

  run(script: string, ...args: unknown[]) {
    return this.request("POST", `${this.session}/execute/sync`, { script, args });
  }

  async resize(width: number, height: number): Promise<void> {
    await this.request("POST", `${this.session}/window/rect`, { width, height });
    await eventually(async () => expect(await this.run("return innerWidth")).toBe(width));
  }

  /** A screenshot is the last frame drawn, so this waits for a few frames first. */
  async screenshot(file: string): Promise<void> {
    await this.run(
      "return (async () => { await document.fonts.ready; for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); })()",
    );
    fs.writeFileSync(file, await this.request("GET", `${this.session}/screenshot`), "base64");
  }

  protected elementRequest(element: string, command: string, body?: object) {
    return this.request(
      body ? "POST" : "GET",
      `${this.session}/element/${element}/${command}`,
      body,
    );
  }

  protected async request(method: string, route: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${this.port}${route}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error} ${value.message}`);
    return value;
  }
}
