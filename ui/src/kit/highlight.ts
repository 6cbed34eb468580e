// Syntax highlighting. Import this module on first use: it brings the parsers with it.

import { type Language, LanguageDescription, type LanguageSupport } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { classHighlighter, highlightCode } from "@lezer/highlight";

export interface Span {
  text: string;
  classes: string;
}

/** By its name or by a file ending, as Markdown fences have both. */
async function languageNamed(name: string): Promise<Language | undefined> {
  const found =
    LanguageDescription.matchLanguageName(languages, name, false) ??
    LanguageDescription.matchFilename(languages, `file.${name}`);
  return (await found?.load())?.language;
}

export async function languageOfFile(name: string): Promise<LanguageSupport | undefined> {
  return (
    LanguageDescription.matchFilename(languages, name) ??
    LanguageDescription.matchFilename(languages, name.toLowerCase())
  )?.load();
}

/** It gives each line's spans. There is none for a file in an unknown language. */
export async function highlighterOf(
  file: string,
): Promise<((lines: string[]) => Span[][]) | undefined> {
  const language = (await languageOfFile(file))?.language;
  return (
    language &&
    ((lines) => {
      const [code, spans]: [string, Span[][]] = [lines.join("\n"), [[]]];
      const add = (text: string, classes: string): unknown => spans.at(-1)?.push({ text, classes });
      highlightCode(code, language.parser.parse(code), classHighlighter, add, () => spans.push([]));
      return spans;
    })
  );
}

/** Spans whose texts add up to `code`; none when the language is unknown. */
export async function highlight(code: string, name: string): Promise<Span[]> {
  const language = await languageNamed(name);
  const spans: Span[] = [];
  const add = (text: string, classes = ""): number => spans.push({ text, classes });
  if (language)
    highlightCode(code, language.parser.parse(code), classHighlighter, add, () => add("\n"));
  return spans;
}
