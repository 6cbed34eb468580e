// One xterm.js terminal, joined to a thread's pseudo-terminal. It is loaded with the first one.

import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { call, type Scrollback, type Size, type TerminalInput } from "../../ipc";
import { bytesOf } from "../../kit/bytes";
import type { Links } from "../../kit/markdown/links";
import { t } from "../../kit/words";
import type { Chat } from "../../model/chat.svelte";
import { Serial } from "../../model/serial";
import { takesKey } from "./keys";
import { scrollByTouch } from "./touch";

const SCROLLBACK_LINES = 5000;

export class Screen {
  readonly terminal: Terminal;
  readonly #chat: Chat;
  readonly #fit = new FitAddon();
  readonly #sizes = new ResizeObserver(() => this.#resize());
  readonly #inputs = new Serial();
  /** Bytes, as the characters that `btoa` takes. */
  #unsent = "";
  #end = 0;
  /** Output that came while the scrollback was on its way. */
  #early: Scrollback[] | null = null;
  /** The program's old questions to its terminal must not be answered again. */
  #replaying = false;

  constructor(host: HTMLElement, chat: Chat, links: Links) {
    this.#chat = chat;
    const terminal = (this.terminal = new Terminal({
      allowProposedApi: true,
      scrollback: SCROLLBACK_LINES,
      minimumContrastRatio: 4.5,
      macOptionClickForcesSelection: true,
      // Such a link's words can say anything, so its address is shown first.
      linkHandler: { activate: (_, address) => links.follow(address, "") },
    }));
    terminal.loadAddon(this.#fit);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    terminal.loadAddon(new WebLinksAddon((_, address) => links.follow(address, address)));
    this.restyle();
    terminal.open(host);
    this.#resize();

    const encoder = new TextEncoder();
    terminal.onData((text) =>
      this.#type(Array.from(encoder.encode(text), (byte) => String.fromCharCode(byte)).join("")),
    );
    terminal.onBinary((bytes) => this.#type(bytes));
    terminal.onResize(() => this.#send({ type: "resize", size: this.#size }));
    terminal.attachCustomKeyEventHandler((event) => takesKey(event, terminal));
    host.addEventListener(
      "paste",
      (event) => {
        event.preventDefault();
        event.stopPropagation();
        this.paste(event.clipboardData?.getData("text/plain") ?? "");
      },
      true,
    );
    scrollByTouch(host, terminal);
    this.#sizes.observe(host);
    chat.onprint = (output) => (this.#early ? this.#early.push(output) : this.#print(output));
  }

  /** Shows what the terminal has printed. With `start`, it is started unless it runs. */
  async follow(start: boolean): Promise<void> {
    const early: Scrollback[] = (this.#early = []);
    const args = { thread: this.#chat.id, start: start ? this.#size : null };
    const scrollback = await call("terminal.follow", args).finally(() => (this.#early = null));
    if (!scrollback) return;
    this.terminal.reset();
    [this.#end, this.#replaying] = [scrollback.end, !start];
    this.terminal.write(bytesOf(scrollback.base64), () => (this.#replaying = false));
    if (!start) this.#send({ type: "resize", size: this.#size });
    for (const output of early) this.#print(output);
  }

  /** Without control characters, one of which could end the paste and have the rest run. */
  paste(text: string): void {
    this.terminal.paste(text.replace(/[^\P{Cc}\t\r\n]/gu, ""));
  }

  /** Takes the theme and the density that the window has now. */
  restyle(): void {
    const style = getComputedStyle(document.documentElement);
    const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
    const [background, foreground, accent] = [token("background"), token("text"), token("accent")];
    Object.assign(this.terminal.options, {
      fontFamily: token("mono"),
      fontSize: parseInt(token("size-code")) + 1,
      theme: {
        background,
        foreground,
        cursor: accent,
        cursorAccent: background,
        selectionBackground: `${accent}44`,
      },
    });
    this.#resize();
  }

  /** Takes the window's language. Without `aloud`, a screen reader finds only the input. */
  speak(aloud: boolean): void {
    Terminal.strings.tooMuchOutput = t("terminal-too-much");
    this.terminal.textarea?.setAttribute("aria-label", t("terminal-input"));
    this.terminal.options.screenReaderMode = aloud;
  }

  dispose(): void {
    this.#chat.onprint = undefined;
    this.#sizes.disconnect();
    this.terminal.dispose();
  }

  get #size(): Size {
    return { columns: this.terminal.cols, rows: this.terminal.rows };
  }

  /** A tab in the background has no size. */
  #resize(): void {
    if (this.terminal.element?.offsetParent) this.#fit.fit();
  }

  #print({ base64, end }: Scrollback): void {
    if (end <= this.#end) return;
    const bytes = bytesOf(base64);
    const unseen = bytes.subarray(Math.max(0, bytes.length - (end - this.#end)));
    this.#end = end;
    this.terminal.write(unseen, () => this.#send({ type: "drawn", end }));
  }

  #type(bytes: string): void {
    if (this.#replaying) return;
    this.#unsent += bytes;
    void this.#inputs.replace(() => {
      const base64 = btoa(this.#unsent);
      this.#unsent = "";
      return call("terminal.input", { thread: this.#chat.id, input: { type: "keys", base64 } });
    });
  }

  #send(input: TerminalInput): void {
    const send = (): Promise<unknown> => call("terminal.input", { thread: this.#chat.id, input });
    void (input.type === "drawn" ? send() : this.#inputs.run(send));
  }
}
