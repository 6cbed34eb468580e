// Small projects with a bug in `total`, each with its real tools and a registry on the test network.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { linkPrograms } from "./sandbox";
import type { Scratch } from "./scratch";
import type { TestNetwork } from "./test-network";

export interface BuggyProject {
  language: string;
  /** The file with the bug, its wrong line and the right one. */
  bug: [file: string, before: string, after: string];
  testFile: string;
  manifest: string;
  /** Two commands that make the dependency `cents` available. */
  install: [string, string];
  listDependencies: string;
  build: string;
  test: string;
  /** A command that removes what a build has made. */
  clean: string;
  /** What the tests print when they fail, and when they pass. */
  outcomes: [failed: string, passed: string];
  /** The address from which the dependency is downloaded. */
  download: string;
  prepare: (scratch: Scratch, network: TestNetwork) => void;
}

function writeAll(scratch: Scratch, folder: string, files: Record<string, string | object>): void {
  for (const [file, contents] of Object.entries(files))
    scratch.write(path.join(folder, file), contents);
}

function tarball(scratch: Scratch, name: string, files: Record<string, string | object>): Buffer {
  writeAll(scratch, `packages/${name}`, files);
  return execFileSync("tar", ["cz", name], { cwd: path.join(scratch.root, "packages") });
}

function linkFromPath(scratch: Scratch, program: string): void {
  const found = execFileSync("which", [program], { encoding: "utf8" }).trim();
  fs.symlinkSync(fs.realpathSync(found), path.join(scratch.bin, program));
}

export const node: BuggyProject = {
  language: "Node",
  bug: ["total.js", "  return cents(price) + count;", "  return cents(price) * count;"],
  testFile: "total.test.js",
  manifest: "package.json",
  install: ["npm install", "npm install cents"],
  listDependencies: "npm ls",
  build: "npm run build",
  test: "npm test",
  clean: "rm -rf dist",
  outcomes: ["203 == 600", "The total is right"],
  download: "registry.npmjs.org/cents.tgz",
  prepare(scratch, network) {
    linkFromPath(scratch, "npm");
    const manifest = { name: "cents", version: "1.0.0" };
    const files = { "package.json": manifest, "index.js": "module.exports = (it) => it * 100;" };
    network.pages.set(this.download, tarball(scratch, "package", files));
    network.pages.set("registry.npmjs.org/cents", {
      name: "cents",
      "dist-tags": { latest: "1.0.0" },
      versions: { "1.0.0": { ...manifest, dist: { tarball: `http://${this.download}` } } },
    });
    const settings = "registry=http://registry.npmjs.org/\naudit=false\nupdate-notifier=false\n";
    scratch.write("home/.npmrc", settings);
    const scripts = { build: "mkdir -p dist && cp total.js dist", test: "node total.test.js" };
    writeAll(scratch, scratch.project, {
      ".gitignore": "node_modules\ndist\n",
      "package.json": { name: "storefront", scripts },
      "total.js": `const cents = require("cents");\nexports.total = (price, count) => {\n${this.bug[1]}\n};\n`,
      "total.test.js": `require("assert").equal(require("./dist/total").total(2, 3), 600);\nconsole.log("The total", "is right");\n`,
    });
  },
};

export const python: BuggyProject = {
  language: "Python",
  bug: ["total.py", "    return cents(price) + count", "    return cents(price) * count"],
  testFile: "test_total.py",
  manifest: "requirements.txt",
  install: ["python3 -m venv .venv", ".venv/bin/pip install -r requirements.txt"],
  listDependencies: ".venv/bin/pip list",
  build: ".venv/bin/python -m compileall -f total.py",
  test: ".venv/bin/python -m unittest -v",
  clean: "rm -rf __pycache__",
  outcomes: ["203 != 600", "... ok"],
  download: "files.pythonhosted.org/cents-1.0-py3-none-any.whl",
  prepare(scratch, network) {
    linkPrograms(scratch, "python3");
    writeAll(scratch, "packages", {
      "cents.py": "def cents(price):\n    return price * 100\n",
      "cents-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: cents\nVersion: 1.0\n",
      "cents-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
      "cents-1.0.dist-info/RECORD": "",
    });
    const cwd = path.join(scratch.root, "packages");
    const zip = "-m zipfile -c wheel cents.py cents-1.0.dist-info".split(" ");
    execFileSync(path.join(scratch.bin, "python3"), zip, { cwd });
    network.pages.set(this.download, fs.readFileSync(path.join(cwd, "wheel")));
    network.pages.set("pypi.org/simple/cents/", `<a href="http://${this.download}">cents</a>`);
    scratch.export({
      PIP_INDEX_URL: "http://pypi.org/simple",
      PIP_TRUSTED_HOST: "pypi.org files.pythonhosted.org",
      PIP_DISABLE_PIP_VERSION_CHECK: "1",
    });
    writeAll(scratch, scratch.project, {
      ".gitignore": ".venv\n__pycache__\n",
      "requirements.txt": "cents\n",
      "total.py": `from cents import cents\ndef total(price, count):\n${this.bug[1]}\n`,
      "test_total.py":
        "import unittest, total\nclass Total(unittest.TestCase):\n" +
        "    def test_total(self):\n        self.assertEqual(total.total(2, 3), 600)\n",
    });
  },
};

export const rust: BuggyProject = {
  language: "Rust",
  bug: ["src/lib.rs", "    cents::cents(price) + count", "    cents::cents(price) * count"],
  testFile: "tests/total.rs",
  manifest: "Cargo.toml",
  install: ["cargo add cents", "cargo fetch"],
  listDependencies: "cargo tree",
  build: "cargo build",
  test: "cargo test --test total",
  clean: "cargo clean",
  outcomes: ["left: 203", "test result: ok"],
  download: "static.crates.io/cents.crate",
  prepare(scratch, network) {
    const toolchain = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
    for (const name of ["cargo", "rustc"])
      fs.symlinkSync(path.join(toolchain, "bin", name), path.join(scratch.bin, name));
    linkPrograms(scratch, "cc ld");
    const manifest = (name: string) =>
      `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
    const crate = tarball(scratch, "cents-1.0.0", {
      "Cargo.toml": manifest("cents"),
      "src/lib.rs": "pub fn cents(price: u32) -> u32 { price * 100 }\n",
    });
    const cksum = createHash("sha256").update(crate).digest("hex");
    const entry = { name: "cents", vers: "1.0.0", deps: [], features: {}, cksum };
    network.pages.set(this.download, crate);
    network.pages.set("index.crates.io/ce/nt/cents", entry);
    network.pages.set("index.crates.io/config.json", {
      dl: "http://static.crates.io/{crate}.crate",
    });
    scratch.write(
      "home/.cargo/config.toml",
      'source.crates-io.replace-with = "plain"\nsource.plain.registry = "sparse+http://index.crates.io/"\n',
    );
    writeAll(scratch, scratch.project, {
      ".gitignore": "target\n",
      "Cargo.toml": manifest("storefront"),
      "src/lib.rs": `pub fn total(price: u32, count: u32) -> u32 {\n${this.bug[1]}\n}\n`,
      "tests/total.rs": "#[test]\nfn totals() { assert_eq!(storefront::total(2, 3), 600) }\n",
    });
  },
};
