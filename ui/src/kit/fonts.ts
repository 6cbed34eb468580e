// The bundled fonts. They are added by script, and no style sheet may have an `@font-face` rule.
//
// Whenever a style sheet is added, changed or removed, WebKit makes the faces of all such rules anew
// and keeps the old ones, which costs about 1.6 MiB each time (seen in WebKitGTK 2.50). xterm.js
// does that with every terminal that opens or closes. A face added by script is made once.

import interRanges from "@fontsource-variable/inter/unicode.json";
import monoRanges from "@fontsource-variable/jetbrains-mono/unicode.json";

/** The URL of each font file, by its path. */
const FILES = import.meta.glob<string>(
  [
    "../../../node_modules/@fontsource-variable/inter/files/*-wght-*.woff2",
    "../../../node_modules/@fontsource-variable/jetbrains-mono/files/*-wght-normal.woff2",
  ],
  { eager: true, exhaustive: true, import: "default", query: "?url" },
);

const INTER = { family: "Inter Variable", name: "inter", weight: "100 900", ranges: interRanges };
const FONTS = [
  { ...INTER, style: "normal" },
  { ...INTER, style: "italic" },
  {
    family: "JetBrains Mono Variable",
    name: "jetbrains-mono",
    weight: "100 800",
    ranges: monoRanges,
    style: "normal",
  },
];

/**
 * Registers the fonts. Each has one file for each script, which is fetched only when a text needs
 * it.
 */
export function addFonts(): void {
  for (const { family, name, weight, ranges, style } of FONTS) {
    for (const [script, unicodeRange] of Object.entries(ranges)) {
      const file = `${name}/files/${name}-${script}-wght-${style}.woff2`;
      const url = FILES[`../../../node_modules/@fontsource-variable/${file}`];
      const descriptors = { style, weight, unicodeRange, display: "swap" } as const;
      document.fonts.add(new FontFace(family, `url("${url}")`, descriptors));
    }
  }
}
