// Checks that a whole bug fix needs no card in the sandbox, with real tools, and that its push needs one.

import path from "node:path";
import { expect, test } from "vitest";
import { type BuggyProject, node, python, rust } from "../rig/buggy-projects";
import { builtIn, claude, Model, type PublishedAgent, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { linkPrograms, requireSandbox, runTurn, sandboxOf } from "../rig/sandbox";
import { Scratch } from "../rig/scratch";
import { TestNetwork } from "../rig/test-network";

const DONE = "That is all.";

function callsOfFix(agent: PublishedAgent, project: BuggyProject, scratch: Scratch) {
  const { bug, testFile, manifest, install, build, test } = project;
  const [file, before, after] = bug;
  const run = (...commands: string[]) => commands.map(agent.shell);
  return [
    ...run("git status", "git log --oneline -5", "ls -la", "cat README.md", `cat ${manifest}`),
    ...run("git switch -c fix-total", ...install, project.listDependencies, build, test),
    ...run(`grep -n total ${file} ${testFile}`, `sed -n 1,20p ${file}`, `cat ${testFile}`),
    ...run(`git blame ${file}`, `${test} > /tmp/before.log 2>&1`, "tail -n 20 /tmp/before.log"),
    ...run("mkdir -p notes", `cp ${file} notes/before.txt`),
    ...agent.edit(scratch.inProject(file), before, after),
    ...run(`diff notes/before.txt ${file}`, "git diff", build, test),
    ...run("git stash", "git stash list", "git stash pop", "rm notes/before.txt", "rmdir notes"),
    ...run("echo 'The total multiplies.' > CHANGES.md", "sed -i 's/tiny/small/' README.md"),
    ...run(project.clean, `${build} && ${test} 2>&1 | tail -n 5`, "git diff --stat", "git add -A"),
    ...run("git status --short", "git diff --cached --check", "git commit -m 'Fix the total'"),
    ...run("git show --stat", "git status"),
  ];
}

const everyPair = [...published, builtIn].flatMap((agent) =>
  [node, python, rust].map((project) => ({ agent, project })),
);
/** The default run has each language once. */
const somePairs = [
  { agent: claude, project: node },
  { agent: builtIn, project: python },
  { agent: builtIn, project: rust },
];

test.for(process.env.SIGHTLINE_ALL_AGENTS ? everyPair : somePairs)(
  "$agent.id: a bug fix in $project.language needs no card, and its push needs one",
  async ({ agent, project }, context) => {
    requireSandbox(context);
    const scratch = new Scratch();
    const model = await Model.behind(agent, scratch, context);
    const network = await TestNetwork.behind(scratch);
    linkPrograms(scratch, "cp diff rmdir tail");
    project.prepare(scratch, network);
    const remote = path.join(scratch.home, "origin.git");
    scratch.commit().git(`init -q --bare ${remote}`);
    scratch.git(`remote add origin ${remote}`);
    const chat = await Chat.open(scratch);
    const calls = callsOfFix(agent, project, scratch);
    expect(calls.length).toBeGreaterThanOrEqual(40);
    model.script("fix the total", ...calls, DONE);

    const fix = await runTurn(chat, "Please fix the total", { allows: () => true });

    const cards = fix.cards.map((call) => [call.command ?? call.title, call.verdict?.reason.code]);
    expect({ ...fix, cards }).toEqual({ cards: [], hosts: [] });
    expect(await chat.replies()).toContain(DONE);
    for (const outcome of project.outcomes)
      expect(model.lastRequestWith("fix the total").includes(outcome), outcome).toBe(true);
    expect(network.addresses()).toContain(project.download);
    expect(scratch.git(`show fix-total:${project.bug[0]}`)).toContain(project.bug[2]);
    expect(scratch.git("status --short")).toBe("");
    expect(await sandboxOf(chat)).toMatchObject({ status: { type: "on" }, blocked: [] });

    model.script("push it", agent.shell("git push -u origin fix-total"), DONE);
    const push = await runTurn(chat, "Please push it", { allows: () => true });

    expect(push).toMatchObject({ cards: [{ verdict: { sandbox: "outside" } }], hosts: [] });
    expect(scratch.git(`-C ${remote} log -1 --format=%s fix-total`)).toBe("Fix the total\n");
    expect(scratch.git("config branch.fix-total.remote")).toBe("origin\n");
  },
);
