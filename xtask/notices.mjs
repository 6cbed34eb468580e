// Writes the licences of the crates, packages, fonts and data in this platform's build to the file given.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const cargo = (...args) => execFileSync("cargo", args, { encoding: "utf8", maxBuffer: Infinity });
const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

function crates() {
  const tree = cargo("tree", "--locked", "-p", "sightline", "-e", "normal", "--prefix", "none");
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const all = cargo("metadata", "--locked", "--format-version=1", "--filter-platform=host-tuple");
  return JSON.parse(all)
    .packages.filter((crate) => crate.source && linked.has(`${crate.name} v${crate.version}`))
    .map((crate) => ({ ...crate, folder: path.dirname(crate.manifest_path), home: "crates.io" }));
}

function packages() {
  return Object.entries(readJson("package-lock.json").packages)
    .filter(([folder, { dev, optional }]) => folder && !dev && !optional && fs.existsSync(folder))
    .map(([folder]) => {
      const { name, version, license, author } = readJson(`${folder}/package.json`);
      return {
        name,
        version,
        license,
        authors: [author?.name ?? author ?? []].flat(),
        folder,
        home: "npm",
      };
    });
}

/** Lists the data that is compiled in. Each folder says in `source.json` where it came from. */
function data() {
  return ["src-tauri/crates/mask/data/gitleaks"].map((folder) => ({
    ...readJson(`${folder}/source.json`),
    folder,
  }));
}

/** Reads the licence files at any depth, because code that a package bundles has a licence of its own. */
function licencesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(
      (entry) =>
        entry.isFile() && /^(licen[cs]e|copying|copyright|notice|unlicense)/i.test(entry.name),
    )
    .map((it) => path.join(it.parentPath, it.name))
    .filter(
      (file) =>
        !/\.(rs|m?js|ts|svelte|map|json|spdx)$|node_modules/.test(path.relative(folder, file)),
    )
    .sort()
    .map((file) => fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n").trim());
}

const holders = new Map();
for (const { name, version, license, authors, folder, home } of [
  ...crates(),
  ...packages(),
  ...data(),
]) {
  const texts = licencesIn(folder);
  if (texts.length === 0 && !license) throw new Error(`${name} ${version} names no licence`);
  const by = authors.length > 0 ? `Copyright ${authors.join(", ")}. ` : "";
  for (const text of texts.length > 0 ? new Set(texts) : [`${by}Licensed under ${license}.`])
    holders.set(text, [
      ...(holders.get(text) ?? []),
      `${name} ${version} (${home}; ${license ?? "see below"})`,
    ]);
}

const sections = [...holders].map(([text, names]) => `${names.join("\n")}\n\n${text}`);
const introduction = `Sightline is built from the following, unmodified. The source of each is at the place
that is named beside it. One that ships no licence text is under the standard text of the one it names.`;
fs.writeFileSync(
  process.argv[2],
  `${[introduction, ...sections].join(`\n\n${"=".repeat(80)}\n`)}\n`,
);
