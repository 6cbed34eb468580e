// A search's findings, as the rows of one list.

import type { FileMatches, FoundPath, LineMatch, Located } from "../../ipc";
import { lastName } from "../../kit/readable";

export interface Piece {
  text: string;
  marked: boolean;
}

export interface Result extends Located {
  name: Piece[];
  folder: Piece[];
  /** Where it opens. */
  line: number | null;
  /** For a line in a file, which follows that file's own row. */
  match?: LineMatch;
}

/** `marked` counts code points in the whole path. */
function split({ path, kind, marked, line }: FoundPath): Result {
  const characters = [...path];
  const nameStart = characters.length - [...lastName(path)].length;
  const pieces = (start: number, end: number): Piece[] => {
    const found: Piece[] = [];
    for (let index = start; index < end; index++) {
      const [last, isMarked] = [found.at(-1), marked.includes(index)];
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

export function resultsOf(paths: FoundPath[], matches: FileMatches[]): Result[] {
  const inContents = matches.flatMap(({ path, lines }) => {
    const file = split({ path, kind: "file", marked: [], line: null });
    return [file, ...lines.map((match) => ({ ...file, match, line: match.line }))];
  });
  return [...paths.map(split), ...inContents];
}
