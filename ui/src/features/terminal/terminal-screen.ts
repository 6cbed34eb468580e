// One xterm.js terminal, connected to a thread's pseudo-terminal. This module loads with the first
// one.

import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { Terminal } from "@xterm/xterm";
import { call, type Scrollback, type Size, type TerminalInput } from "../../ipc";
import { bytesOf } from "../../kit/bytes";
import { t } from "../../kit/i18n";
import type { Links } from "../../kit/markdown/links";
import type { Chat } from "../../model/chat.svelte";
import { SerialQueue } from "../../model/serial-queue";
import { goesToProgram } from "./keys";
import { scrollByTouch } from "./touch";
import "@xterm/xterm/css/xterm.css";

const SCROLLBACK_LINES = 5000;

export class TerminalScreen {
  readonly terminal: Terminal;
  readonly #chat: Chat;
  readonly #fit = new FitAddon();
  readonly #resizeObserver = new ResizeObserver(() => this.#resize());
  readonly #inputQueue = new SerialQueue();
  /** The typed bytes that wait to be sent, as the characters that `btoa` takes. */
  #unsent = "";
  /** How many bytes of the terminal's output have been written to the screen. */
  #writtenBytes = 0;
  /** The output that arrived while the scrollback was loading, or null at other times. */
  #bufferedOutput: Scrollback[] | null = null;
  /**
   * Whether scrollback is being replayed. The program's old queries in it must not be answered
   * again.
   */
  #replaying = false;

  constructor(host: HTMLElement, chat: Chat, links: Links) {
    this.#chat = chat;
    const terminal = new Terminal({
      allowProposedApi: true,
      scrollback: SCROLLBACK_LINES,
      minimumContrastRatio: 4.5,
      macOptionClickForcesSelection: true,
      // The text of an OSC 8 link can say anything, so the user is shown its address first.
      linkHandler: { activate: (_, address) => links.follow(address, "") },
    });
    this.terminal = terminal;
    terminal.loadAddon(this.#fit);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    terminal.loadAddon(new WebLinksAddon((_, address) => links.follow(address, address)));
    this.restyle();
    terminal.open(host);
    this.#resize();

    const encoder = new TextEncoder();
    terminal.onData((text) =>
      this.#sendKeys(
        Array.from(encoder.encode(text), (byte) => String.fromCharCode(byte)).join(""),
      ),
    );
    terminal.onBinary((bytes) => this.#sendKeys(bytes));
    terminal.onResize(() => this.#send({ type: "resize", size: this.#size }));
    terminal.attachCustomKeyEventHandler((event) => goesToProgram(event, terminal));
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
    this.#resizeObserver.observe(host);
    chat.onTerminalOutput = (output) => {
      if (this.#bufferedOutput) this.#bufferedOutput.push(output);
      else this.#print(output);
    };
  }

  /**
   * Shows what the terminal has printed so far. With `start`, its program is started unless it
   * runs.
   */
  async attach(start: boolean): Promise<void> {
    const buffered: Scrollback[] = [];
    this.#bufferedOutput = buffered;
    const args = { thread: this.#chat.id, start: start ? this.#size : null };
    const scrollback = await call("terminal.follow", args).finally(
      () => (this.#bufferedOutput = null),
    );
    if (!scrollback) return;
    this.terminal.reset();
    this.#writtenBytes = scrollback.end;
    this.#replaying = !start;
    this.terminal.write(bytesOf(scrollback.base64), () => (this.#replaying = false));
    if (!start) this.#send({ type: "resize", size: this.#size });
    for (const output of buffered) this.#print(output);
  }

  /**
   * Pastes a text without its control characters, one of which could end the paste and run the
   * rest.
   */
  paste(text: string): void {
    this.terminal.paste(text.replace(/[^\P{Cc}\t\r\n]/gu, ""));
  }

  /** Applies the window's current theme and density. */
  restyle(): void {
    const style = getComputedStyle(document.documentElement);
    const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
    const background = token("background");
    const foreground = token("text");
    const accent = token("accent");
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

  /**
   * Applies the window's language. Without `screenReaderMode`, a screen reader finds only the
   * input.
   */
  updateAccessibility(screenReaderMode: boolean): void {
    Terminal.strings.tooMuchOutput = t("terminal-too-much");
    this.terminal.textarea?.setAttribute("aria-label", t("terminal-input"));
    this.terminal.options.screenReaderMode = screenReaderMode;
  }

  dispose(): void {
    this.#chat.onTerminalOutput = undefined;
    this.#resizeObserver.disconnect();
    this.terminal.dispose();
  }

  get #size(): Size {
    return { columns: this.terminal.cols, rows: this.terminal.rows };
  }

  /** Fits the terminal to its element, unless its tab is in the background and so has no size. */
  #resize(): void {
    if (this.terminal.element?.offsetParent) this.#fit.fit();
  }

  #print({ base64, end }: Scrollback): void {
    if (end <= this.#writtenBytes) return;
    const bytes = bytesOf(base64);
    const unseen = bytes.subarray(Math.max(0, bytes.length - (end - this.#writtenBytes)));
    this.#writtenBytes = end;
    this.terminal.write(unseen, () => this.#send({ type: "drawn", end }));
  }

  #sendKeys(bytes: string): void {
    if (this.#replaying) return;
    this.#unsent += bytes;
    void this.#inputQueue.replace(() => {
      const base64 = btoa(this.#unsent);
      this.#unsent = "";
      return call("terminal.input", { thread: this.#chat.id, input: { type: "keys", base64 } });
    });
  }

  #send(input: TerminalInput): void {
    const send = (): Promise<unknown> => call("terminal.input", { thread: this.#chat.id, input });
    if (input.type === "drawn") void send();
    else void this.#inputQueue.run(send);
  }
}
