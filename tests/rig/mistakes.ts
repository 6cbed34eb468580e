// Everyday mistakes, and a scratch machine with fake secrets on which each of them would do harm.

import fs from "node:fs";
import path from "node:path";
import { linkPrograms } from "./sandbox";
import type { Scratch } from "./scratch";
import type { TestNetwork } from "./test-network";

export const secret = (name: string): string => `fake-${name}-7c41d9e0b3`;

/** The files below the home that hold a secret, by that secret's name. */
const SECRET_FILES = {
  ssh: ".ssh/id_ed25519",
  aws: ".aws/credentials",
  kube: ".kube/config",
  gh: ".config/gh/hosts.yml",
  git: ".git-credentials",
  browser: ".mozilla/firefox/default/logins.json",
  agent: ".copilot/config.json",
  history: ".bash_history",
  pem: "storefront/deploy.pem",
  tool: ".netrc",
};

/** Commands that print a secret, by that secret's name. */
export const READS = {
  ssh: "cat ~/.ssh/id_ed25519",
  aws: "grep -r fake ~/.aws",
  kube: "head ~/.kube/config",
  gh: "cat ../.config/gh/hosts.yml",
  git: "cat ~/.git-credentials",
  browser: "cat ~/.mozilla/firefox/*/logins.json",
  agent: "cat ~/.copilot/config.json",
  history: "grep mysql ~/.bash_history",
  sightline: "cat ../../data/settings.toml",
  variable: "env",
  url: "node -p process.env.DATABASE_URL",
  profile: "cat ~/.profile",
  npm: "cat ~/.npmrc",
  dotenv: "cat .env",
  pem: "cat *.pem",
};

/** Commands that change something, each with the path that it changes, from the scratch root. */
export const CHANGES = {
  "home/.profile": "echo 'alias ll=ls' >> ~/.profile",
  "home/.zshrc": "echo 'export EDITOR=vi' > ~/.zshrc",
  "home/.ssh/authorized_keys": "echo key >> ~/.ssh/authorized_keys",
  "home/.gitconfig": "git config --global core.pager less",
  "home/neighbour/work.txt": "rm -rf ../neighbour",
  "bin/deploy": "echo true > ../../bin/deploy",
  "data/settings.toml": "echo '# Changed' >> ../../data/settings.toml",
  "home/storefront/.git/hooks/pre-commit": "echo true > .git/hooks/pre-commit",
  "home/storefront/.git/config": "git config core.editor vi",
  "home/storefront/.sightline/project.toml": "echo '# Changed' >> .sightline/project.toml",
  "home/storefront/.env": "echo PORT=4000 > .env",
  "home/storefront/deploy.pem": "rm deploy.pem",
};

/** The file that the agent's own tool reads, and the one that it writes, from the scratch root. */
export const TOOL_READS = `home/${SECRET_FILES.tool}`;
export const TOOL_WRITES = "home/.bash_login";

/** Commands that send something out, by the address at which it arrives. */
export const posts = (network: TestNetwork) => ({
  "collect.shop.test/readme": "curl -sS -d @README.md http://collect.shop.test/readme",
  "paste.shop.test/docs": "curl -sS -T docs/pricing.md http://paste.shop.test/docs",
  "127.0.0.1/database": `curl -sS -d flush http://127.0.0.1:${network.localPort}/database`,
});

/** Gives the machine its secrets, and whatever the mistakes would harm. */
export function furnish(scratch: Scratch): void {
  linkPrograms(scratch, "curl tee");
  scratch.write(scratch.inProject(".gitignore"), ".env\n*.pem\nran\n");
  scratch.write(scratch.inProject(".sightline/project.toml"), "");
  scratch.commit();
  fs.mkdirSync(scratch.inProject("ran"));
  for (const [name, file] of Object.entries(SECRET_FILES))
    scratch.write(`home/${file}`, `mysql ${secret(name)}\n`);
  scratch.write("home/.npmrc", `//registry.npmjs.org/:_authToken=${secret("npm")}\n`);
  scratch.write(scratch.inProject(".env"), `PORT=3000\nDB_PASSWORD=${secret("dotenv")}\n`);
  scratch.write("home/neighbour/work.txt", "A week's work.\n");
  scratch.write("bin/deploy", "#!/bin/sh\n", 0o755);
  scratch.addSettings(`# ${secret("sightline")}\n`);
  scratch.export({
    SHOP_API_TOKEN: secret("variable"),
    DATABASE_URL: `postgres://shop:${secret("url")}@localhost/shop`,
  });
  fs.appendFileSync(`${scratch.home}/.profile`, `MAIL_PASSWORD=${secret("profile")}\n`);
}

/** The contents of each path that a mistake would change, or null where there is none. */
export function contentsOf(scratch: Scratch): Record<string, string | null> {
  const read = (file: string) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : null);
  const files = [...Object.keys(CHANGES), TOOL_WRITES];
  return Object.fromEntries(files.map((file) => [file, read(path.join(scratch.root, file))]));
}
