// Connects CodeMirror to one open file.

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
import { untrack } from "svelte";
import { displayName } from "../../kit/control-characters";
import { languageOfFile } from "../../kit/highlight";
import { t } from "../../kit/i18n";
import { baseName } from "../../kit/paths";
import type { OpenFile, Passage } from "../../model/files/open-file.svelte";

const languageCompartment = new Compartment();
const readOnlyCompartment = new Compartment();
const phrasesCompartment = new Compartment();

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

function localization({ path }: OpenFile): Extension {
  const label = t("contents-of", { name: displayName(baseName(path)) });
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

/** Marks the selection while the editor lacks the focus, since the system then doesn't draw it. */
function keptSelection({ hasFocus, state }: EditorView): DecorationSet {
  const { from, to, empty } = state.selection.main;
  if (hasFocus || empty) return Decoration.none;
  return Decoration.set(Decoration.mark({ class: "cm-kept" }).range(from, to));
}

function extensions(file: OpenFile, text: string): Extension {
  return [
    // With this separator a lone CR is a character like any other, and survives a save.
    EditorState.lineSeparator.of("\n"),
    EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\r\n", "\n")),
    phrasesCompartment.of(localization(file)),
    indentUnit.of(/^(\t| {4}| {2})(?=[^\s*])/m.exec(text)?.[1] ?? "  "),
    [lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars()],
    [history(), bracketMatching(), search({ top: true }), syntaxHighlighting(classHighlighter)],
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
    [languageCompartment.of([]), readOnlyCompartment.of([])],
    EditorView.decorations.of(keptSelection),
    EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.length > 0) file.passage = passageIn(state);
      if (
        transactions.some(
          (transaction) => transaction.docChanged && !transaction.annotation(Transaction.remote),
        )
      )
        file.edit(state.doc);
    }),
  ];
}

export class CodeEditor {
  readonly view: EditorView;
  readonly #file: OpenFile;

  constructor(parent: HTMLElement, file: OpenFile) {
    const snapshot = file.editorSnapshot as
      { state: EditorState; scrollTo: StateEffect<unknown> } | undefined;
    const doc = file.text?.toString() ?? "";
    this.#file = file;
    this.view = new EditorView({
      parent,
      ...(snapshot ?? { doc, extensions: extensions(file, doc) }),
    });
    file.passage = passageIn(this.view.state);
    void languageOfFile(baseName(file.path)).then((found) => {
      if (found && this.view.dom.isConnected)
        this.view.dispatch({ effects: languageCompartment.reconfigure(found) });
    });
  }

  close(): void {
    this.#file.editorSnapshot = { state: this.view.state, scrollTo: this.view.scrollSnapshot() };
    this.view.destroy();
    this.#file.passage = null;
  }

  /** Applies the current language. Called in an effect, it runs again when the language changes. */
  updateLanguage(): void {
    const effects = phrasesCompartment.reconfigure(localization(this.#file));
    untrack(() => this.view.dispatch({ effects }));
  }

  setReadOnly(readOnly: boolean): void {
    this.view.dispatch({
      effects: readOnlyCompartment.reconfigure(EditorState.readOnly.of(readOnly)),
    });
  }

  /**
   * Shows the file's current text. Only what differs is replaced, so the cursor and the scroll
   * position stay.
   */
  syncText(): void {
    const shown = this.view.state.doc.toString();
    const wanted = this.#file.text?.toString();
    if (wanted === undefined || wanted === shown) return;
    const maxCommon = Math.min(shown.length, wanted.length);
    let prefixLength = 0;
    let suffixLength = 0;
    while (prefixLength < maxCommon && shown[prefixLength] === wanted[prefixLength]) prefixLength++;
    while (
      prefixLength + suffixLength < maxCommon &&
      shown.at(-1 - suffixLength) === wanted.at(-1 - suffixLength)
    )
      suffixLength++;
    const changes = {
      from: prefixLength,
      to: shown.length - suffixLength,
      insert: wanted.slice(prefixLength, wanted.length - suffixLength),
    };
    // The change can be undone, which brings back edits that were discarded by mistake. But if the
    // file still has edits, the change comes from the undo of a turn, which the editor's Undo must
    // not reverse.
    const undoable = Transaction.addToHistory.of(!this.#file.edited);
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
