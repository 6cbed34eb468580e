// Syntax highlighting. Import this module lazily, because it brings the parsers with it.

import { type Language, LanguageDescription, type LanguageSupport } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { classHighlighter, highlightCode } from "@lezer/highlight";

export interface Span {
  text: string;
  classes: string;
}

/** Finds a language by its name or its file extension, since Markdown fences use both. */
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

/**
 * Returns a function that gives each line's spans, or undefined for a file in an unknown language.
 */
export async function highlighterOf(
  file: string,
): Promise<((lines: string[]) => Span[][]) | undefined> {
  const language = (await languageOfFile(file))?.language;
  if (!language) return undefined;
  return (lines) => {
    const code = lines.join("\n");
    const spans: Span[][] = [[]];
    const addSpan = (text: string, classes: string): unknown =>
      spans.at(-1)?.push({ text, classes });
    const addLine = (): unknown => spans.push([]);
    highlightCode(code, language.parser.parse(code), classHighlighter, addSpan, addLine);
    return spans;
  };
}

/** Returns spans whose texts add up to `code`, or none if the language is unknown. */
export async function highlight(code: string, name: string): Promise<Span[]> {
  const language = await languageNamed(name);
  const spans: Span[] = [];
  const add = (text: string, classes = ""): number => spans.push({ text, classes });
  if (language)
    highlightCode(code, language.parser.parse(code), classHighlighter, add, () => add("\n"));
  return spans;
}
