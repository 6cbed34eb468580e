// Reads the colour sequences in a process's output. Every colour becomes one of the theme's, so
// that text is legible in both themes whatever a program asks for.

export type Hue = "red" | "yellow" | "green" | "cyan" | "blue" | "magenta" | "grey";

export interface TextStyle {
  colour?: Hue;
  background?: Hue;
  bold?: boolean;
  faint?: boolean;
  italic?: boolean;
  underlined?: boolean;
  inverse?: boolean;
}

export interface Span {
  text: string;
  style: TextStyle;
}

// eslint-disable-next-line no-control-regex -- a colour sequence starts with ESC
const SEQUENCE = /\x1b\[([\d;:]*)m/g;
/** The eight basic colours. Black and white are the theme's own text. */
const BASIC = [undefined, "red", "green", "yellow", "blue", "magenta", "cyan", undefined] as const;
/** The hues at each sixth of the colour wheel. */
const WHEEL = ["red", "yellow", "green", "cyan", "blue", "magenta"] as const;

const SWITCHES: Record<number, TextStyle> = {
  1: { bold: true },
  2: { faint: true },
  3: { italic: true },
  4: { underlined: true },
  7: { inverse: true },
  22: { bold: false, faint: false },
  23: { italic: false },
  24: { underlined: false },
  27: { inverse: false },
  39: { colour: undefined },
  49: { background: undefined },
};

function nearestHue([red = 0, green = 0, blue = 0]: number[]): Hue | undefined {
  const brightest = Math.max(red, green, blue);
  if (brightest - Math.min(red, green, blue) < 40)
    return brightest > 70 && brightest < 180 ? "grey" : undefined;
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return WHEEL.at(Math.round((3 * angle) / Math.PI));
}

/** Returns the hue of one of the 256 numbered colours. */
function numberedHue(number: number): Hue | undefined {
  if (number < 16) return number === 8 ? "grey" : BASIC[number % 8];
  if (number >= 232) return nearestHue(Array(3).fill(8 + 10 * (number - 232)));
  return nearestHue([36, 6, 1].map((step) => 51 * (Math.floor((number - 16) / step) % 6)));
}

/** Takes the arguments of 38, 48 or 58 from the front of `codes`, and returns their hue. */
function takeHue(codes: number[]): Hue | undefined {
  return codes.shift() === 5 ? numberedHue(codes.shift() ?? 0) : nearestHue(codes.splice(0, 3));
}

/** Rewrites a parameter with colons, such as `38:2::9:9:9`, as the codes that mean the same. */
function codesOf(parameter: string): number[] {
  const [code = 0, kind, ...rest] = parameter.split(":").map(Number);
  if (kind === undefined) return [code];
  if (code === 4) return [kind === 0 ? 24 : 4];
  return code % 10 === 8 ? [code, kind, ...rest.slice(-3)] : [];
}

function applySequence(before: TextStyle, parameters: string): TextStyle {
  const codes = parameters.split(";").flatMap(codesOf);
  let style = { ...before };
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    if (code === 0) style = {};
    else if (code === 38) style.colour = takeHue(codes);
    else if (code === 48) style.background = takeHue(codes);
    else if (code === 58) takeHue(codes);
    else if (code >= 30 && code <= 37) style.colour = numberedHue(code - 30);
    else if (code >= 90 && code <= 97) style.colour = numberedHue(code - 82);
    else if (code >= 40 && code <= 47) style.background = numberedHue(code - 40);
    else if (code >= 100 && code <= 107) style.background = numberedHue(code - 92);
    else Object.assign(style, SWITCHES[code]);
  }
  return style;
}

/** Returns the style at the end of `raw`, which began in `style`. */
export function styleAfter(raw: string, style: TextStyle): TextStyle {
  if (!raw.includes("\x1b")) return style;
  for (const [, parameters = ""] of raw.matchAll(SEQUENCE))
    style = applySequence(style, parameters);
  return style;
}

/** Removes the colour sequences and carriage returns. */
export function plainText(raw: string): string {
  return raw.replace(SEQUENCE, "").replaceAll("\r", "");
}

/** Splits `raw`, which began in `style`, into runs of text with one style each. */
export function spansOf(raw: string, style: TextStyle): Span[] {
  const spans: Span[] = [];
  for (const [index, part] of raw.replaceAll("\r", "").split(SEQUENCE).entries()) {
    if (index % 2 === 1) style = applySequence(style, part);
    else if (part) spans.push({ text: part, style });
  }
  return spans;
}
