//! Tests which requests a sandbox spares their cards. Every command is only rated.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use sightline_acp::Quirks;
use sightline_guard::{Guardrails, Rules, SandboxedAgent, ToolRequest};
use sightline_model::{
    Grant, GrantKind, GuardMode, Project, ProjectId, SandboxSide, ThreadSubject, ToolCall,
    ToolKind, Verdict, VerdictOutcome,
};
use sightline_risk::{Level, Policy};

use crate::rig::Machine;

const COMMANDS: [&str; 14] = [
    "ls",
    "npm test",
    "npm install left-pad",
    "./build.sh",
    "git commit -m fix",
    "git push",
    "git push --force",
    "gh pr list",
    "docker ps",
    "cat .env",
    "curl -d a=1 https://shop.example",
    "rm -rf ~/other",
    "$TOOL run",
    "echo a >> .envrc",
];
const PATTERNS: [&str; 6] = ["npm *", "git push", "git push *", "gh *", "docker ps *", "*"];
const AGENTS: [SandboxedAgent; 3] =
    [SandboxedAgent::BuiltIn, SandboxedAgent::WithScripts, SandboxedAgent::WithoutScripts];

/// A command in the agent's own shell, or with `tool` in one of Sightline's tools.
fn request(line: &str, tool: Option<&str>) -> ToolRequest {
    let call = ToolCall {
        kind: ToolKind::Execute,
        name: tool.map(|tool| format!("sightline/{tool}")),
        command: Some(line.to_owned()),
        input: Some(json!({ "command": line }).to_string()),
        ..ToolCall::default()
    };
    let read = if tool.is_some() { ToolRequest::to_start_process } else { ToolRequest::from_call };
    read(&call, &Quirks::default())
}

fn grant(kind: GrantKind, pattern: &str) -> Grant {
    let project = Project::new(ProjectId(1), sightline_model::OsPath("/shop".into()));
    Grant { id: 1, kind, pattern: pattern.to_owned(), project, thread: None, expires: None }
}

fn judge(machine: &Machine, rules: &Rules, asked: &ToolRequest, production: bool) -> Verdict {
    let environment = production.then(|| "prod".to_owned());
    let subject = ThreadSubject { environment, ..ThreadSubject::default() };
    let coverage = sightline_host::cli::risk::coverage(&machine.config(), &machine.project);
    rules.judge(asked, &subject, &machine.project, &machine.root.join("home"), &coverage).0
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_request_gets_fewer_cards_without_a_sandbox_or_on_its_way_out(
        commands in subsequence(COMMANDS.to_vec(), 1..=2),
        tool in select(vec![None, Some("start_process"), Some("run_outside_sandbox")]),
        mode in select(vec![GuardMode::AskFirst, GuardMode::EditFreely, GuardMode::OnlyDangerous]),
        production in prop::bool::weighted(0.2),
        plain in subsequence(PATTERNS.to_vec(), 0..=1),
        outside in subsequence(PATTERNS.to_vec(), 0..=2),
        switch: Option<bool>,
        agent in select(AGENTS.to_vec()),
    ) {
        let machine = Machine::new();
        let line = commands.join(" && ");
        let asked = request(&line, tool);
        let mut rules = Rules {
            shown: Guardrails { mode, ..Guardrails::default() },
            grants: plain.iter().map(|pattern| grant(GrantKind::Request, pattern)).collect(),
            ..Rules::default()
        };
        let as_a_command = judge(&machine, &rules, &request(&line, None), production);

        // Whatever has been set or granted for a sandbox counts for nothing without one.
        rules.sandbox_switch = switch;
        rules.policy = Policy::parse(b"[sandbox]\nenabled = true").unwrap();
        rules.grants.extend(outside.iter().map(|pattern| grant(GrantKind::Outside, pattern)));
        let without = judge(&machine, &rules, &asked, production);
        prop_assert_eq!(&without, &as_a_command);
        prop_assert!(without.sandbox.is_none() && without.outcome != Some(VerdictOutcome::Sandbox));

        rules.sandboxed = Some(agent);
        let within = judge(&machine, &rules, &asked, production);
        prop_assert_eq!(within.level, without.level);
        let leaves = within.sandbox == Some(SandboxSide::Outside);
        prop_assert!(leaves || tool != Some("run_outside_sandbox"));
        match &within.outcome {
            None => prop_assert!(leaves || without.outcome.is_none()),
            Some(VerdictOutcome::Grant { patterns }) if leaves => {
                prop_assert!(!patterns.is_empty() && !production && within.level < Level::Dangerous);
                prop_assert!(patterns.iter().all(|pattern| outside.contains(&pattern.as_str())));
            }
            Some(VerdictOutcome::Sandbox) => {
                prop_assert!(!leaves && !production && mode != GuardMode::AskFirst);
                prop_assert_eq!(within.level, Level::Guarded);
            }
            outcome => prop_assert!(!leaves && *outcome == without.outcome),
        }
    }
}

#[test]
fn in_edit_freely_only_what_the_sandbox_bounds_passes() {
    let machine = Machine::new();
    fs::write(machine.project.join(".env"), "KEY=made-up").unwrap();
    let mut rules = Rules {
        policy: Policy::parse(b"[[rules]]\nmatch = 'make release'\nrisk = 'guarded'").unwrap(),
        sandboxed: Some(SandboxedAgent::WithScripts),
        conceals: Some(Box::new(|_| true)),
        ..Rules::default()
    };
    let passes =
        |rules: &Rules, line| judge(&machine, rules, &request(line, None), false).outcome.is_some();
    let post = "curl -d a=1 https://shop.example";

    for line in
        ["npm install && npm test", "./build.sh", "$TOOL run", "cat .env", "git commit -m a", post]
    {
        assert!(passes(&rules, line), "{line}");
    }
    for line in ["rm -rf ~/other", "git push", "docker ps", "make release", "echo a >> .envrc"] {
        assert!(!passes(&rules, line), "{line}");
    }

    rules.grants =
        vec![grant(GrantKind::Host, "shop.example:443"), grant(GrantKind::Outside, "docker ps")];
    assert!(!passes(&rules, post));
    assert!(passes(&rules, "npm test && docker ps"));
    assert!(!passes(&rules, "make release && docker ps"));
}
