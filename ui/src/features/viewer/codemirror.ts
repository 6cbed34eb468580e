// CodeMirror, tied to one document.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import {
  Compartment,
  EditorState,
  type Extension,
  type StateEffect,
  Transaction,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { languageOfFile } from "../../kit/highlight";
import { untrack } from "svelte";
import { lastName, readable } from "../../kit/readable";
import { t } from "../../kit/words";
import type { Document, Passage } from "../../model/files/document.svelte";

const language = new Compartment();
const access = new Compartment();
const words = new Compartment();

const phrases = (): Record<string, string> => ({
  Find: t("find"),
  Replace: t("editor-replace-with"),
  next: t("editor-next"),
  previous: t("editor-previous"),
  all: t("editor-all"),
  "match case": t("editor-match-case"),
  regexp: t("search-regex"),
  "by word": t("editor-by-word"),
  replace: t("editor-replace"),
  "replace all": t("editor-replace-all"),
  close: t("editor-close"),
  "Go to line": t("editor-go-to-line"),
  go: t("editor-go"),
  "Control character": t("editor-control-character"),
  "current match": t("editor-current-match"),
  "on line": t("editor-on-line"),
  "replaced $ matches": t("editor-replaced-all"),
  "replaced match on line $": t("editor-replaced"),
});

function wordsFor({ path }: Document): Extension {
  const label = t("contents-of", { name: readable(lastName(path)) });
  return [
    EditorState.phrases.of(phrases()),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

function passageIn({ doc, selection }: EditorState): Passage | null {
  const { from, to, empty } = selection.main;
  if (empty) return null;
  // A selection of whole lines ends at the start of the next.
  const lines: Passage["lines"] = [doc.lineAt(from).number, doc.lineAt(to - 1).number];
  return { text: () => doc.sliceString(from, to), lines };
}

/** The system draws a selection only while it has the focus. */
function keptSelection({ hasFocus, state }: EditorView): DecorationSet {
  const { from, to, empty } = state.selection.main;
  if (hasFocus || empty) return Decoration.none;
  return Decoration.set(Decoration.mark({ class: "cm-kept" }).range(from, to));
}

function extensions(document: Document, text: string): Extension {
  return [
    // A lone CR is then a character like any other, and survives a save.
    EditorState.lineSeparator.of("\n"),
    EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\r\n", "\n")),
    words.of(wordsFor(document)),
    indentUnit.of(/^(\t| {4}| {2})(?=[^\s*])/m.exec(text)?.[1] ?? "  "),
    [lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars()],
    [history(), bracketMatching(), search({ top: true }), syntaxHighlighting(classHighlighter)],
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
    [language.of([]), access.of([])],
    EditorView.decorations.of(keptSelection),
    EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.length > 0) document.passage = passageIn(state);
      if (transactions.some((it) => it.docChanged && !it.annotation(Transaction.remote)))
        document.edit(state.doc);
    }),
  ];
}

export class Editor {
  readonly view: EditorView;
  readonly #document: Document;

  constructor(parent: HTMLElement, document: Document) {
    const parked = document.parked as
      { state: EditorState; scrollTo: StateEffect<unknown> } | undefined;
    const doc = document.text?.toString() ?? "";
    this.#document = document;
    this.view = new EditorView({
      parent,
      ...(parked ?? { doc, extensions: extensions(document, doc) }),
    });
    document.passage = passageIn(this.view.state);
    void languageOfFile(lastName(document.path)).then((found) => {
      if (found && this.view.dom.isConnected)
        this.view.dispatch({ effects: language.reconfigure(found) });
    });
  }

  close(): void {
    this.#document.parked = { state: this.view.state, scrollTo: this.view.scrollSnapshot() };
    this.view.destroy();
    this.#document.passage = null;
  }

  /** In an effect, it follows the language. */
  reword(): void {
    const effects = words.reconfigure(wordsFor(this.#document));
    untrack(() => this.view.dispatch({ effects }));
  }

  setReadOnly(readOnly: boolean): void {
    this.view.dispatch({ effects: access.reconfigure(EditorState.readOnly.of(readOnly)) });
  }

  /** Replaces only what differs, so that the cursor and the scroll position stay. */
  follow(): void {
    const [shown, wanted] = [this.view.state.doc.toString(), this.#document.text?.toString()];
    if (wanted === undefined || wanted === shown) return;
    const most = Math.min(shown.length, wanted.length);
    let [head, tail] = [0, 0];
    while (head < most && shown[head] === wanted[head]) head++;
    while (head + tail < most && shown.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
    const changes = {
      from: head,
      to: shown.length - tail,
      insert: wanted.slice(head, wanted.length - tail),
    };
    // It can be undone, which brings back edits that were discarded by mistake. But a change to
    // edits that stay comes from the undo of a turn, which the editor's own Undo must not reverse.
    const undoable = Transaction.addToHistory.of(!this.#document.edited);
    this.view.dispatch({ changes, annotations: [Transaction.remote.of(true), undoable] });
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).from;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }

  line(): number {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
  }
}
