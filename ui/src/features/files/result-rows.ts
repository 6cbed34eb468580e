// Turns a file search's results into the rows of one list.

import type { FileMatches, FoundPath, LineMatch, Located } from "../../ipc";
import { baseName } from "../../kit/paths";

export interface TextPiece {
  text: string;
  marked: boolean;
}

export interface ResultRow extends Located {
  name: TextPiece[];
  folder: TextPiece[];
  /** The line at which the file opens. */
  line: number | null;
  /** The match, if the row is a line in a file. Such rows follow their file's own row. */
  match?: LineMatch;
}

/**
 * Splits a path into its name and folder, each in pieces. `marked` counts code points in the whole
 * path.
 */
function rowOfPath({ path, kind, marked, line }: FoundPath): ResultRow {
  const characters = [...path];
  const nameStart = characters.length - [...baseName(path)].length;
  const pieces = (start: number, end: number): TextPiece[] => {
    const found: TextPiece[] = [];
    for (let index = start; index < end; index++) {
      const last = found.at(-1);
      const isMarked = marked.includes(index);
      if (last?.marked === isMarked) last.text += characters[index];
      else found.push({ text: characters[index] ?? "", marked: isMarked });
    }
    return found;
  };
  return {
    path,
    kind,
    line,
    name: pieces(nameStart, characters.length),
    folder: pieces(0, nameStart - 1),
  };
}

export function resultRowsOf(paths: FoundPath[], matches: FileMatches[]): ResultRow[] {
  const inContents = matches.flatMap(({ path, lines }) => {
    const file = rowOfPath({ path, kind: "file", marked: [], line: null });
    return [file, ...lines.map((match) => ({ ...file, match, line: match.line }))];
  });
  return [...paths.map(rowOfPath), ...inContents];
}
