//! "Always allow": what is offered, and what a grant covers.

use sightline_risk::{Level, Request, Tier};

use crate::rig::Project;

fn covers(grant: &str, command: &str) -> bool {
    Project::new().rate(command).is_covered_by(&[grant.to_owned()])
}

#[test]
fn the_offer_is_the_program_and_its_subcommand() {
    let project = Project::new();
    for (command, offer) in [
        ("npm test -- --watch=false", &["npm test *"][..]),
        ("npm run lint", &["npm run lint *"]),
        ("cd src && cargo test cart 2>&1 | tail -20", &["cargo test *"]),
        ("bash -lc 'npm test'", &["npm test *"]),
        ("git add -A && git commit -m 'Mend it'", &["git add *", "git commit *"]),
        ("sudo npm test", &["sudo npm test *"]),
        ("cat .env", &["cat .env"]),
        ("python3 -c 'print(1)'", &["python3 -c print(1)"]),
        ("git status", &[]),
        ("npm test && rm -rf out", &[]),
        ("npm test 'unclosed", &[]),
    ] {
        assert_eq!(project.rate(command).suggested_grants(), offer, "{command}");
    }
}

#[test]
fn a_grant_is_whole_words() {
    assert!(covers("npm test *", "npm test"));
    assert!(covers("npm test *", "npm  'test' -- cart"));
    assert!(covers("npm run build*", "npm run build:web"));
    assert!(!covers("npm test *", "npm testify"));
    assert!(!covers("npm test", "npm test -- cart"));
    assert!(!covers("", "npm test"));
}

#[test]
fn a_grant_covers_nothing_that_is_chained_to_its_command() {
    for link in ["&&", ";", "||", "|", "&", "\n"] {
        assert!(covers("npm test *", &format!("npm test {link} ls")), "{link}");
        assert!(!covers("npm test *", &format!("npm test {link} npm install")), "{link}");

        let rating = Project::new().rate(&format!("git status {link} rm -rf out"));
        assert_eq!(rating.level, Level::Dangerous, "{link}");
        assert!(!rating.is_covered_by(&["git status *".into(), "rm *".into()]), "{link}");
    }
}

#[test]
fn a_grant_covers_nothing_that_changes_what_its_command_does() {
    for command in [
        "sudo npm test",
        "NODE_OPTIONS=--require=./hook.js npm test",
        "PATH=./bin npm test",
        "./npm test",
        "npm test $(npm install)",
        "npm test > report.txt",
        "npm test < .env",
        "ssh web1 npm test",
        "cd .. && npm test",
        "npm test 'unclosed",
    ] {
        assert!(!covers("npm test *", command), "{command}");
    }
}

#[test]
fn a_grant_for_ordinary_files_covers_no_secret_and_no_agents_settings() {
    assert!(covers("cp *", "cp a.txt b.txt"));
    assert!(covers("cp .env b.txt", "cp .env b.txt"));
    for command in ["cp .env b.txt", "cp b.txt .env", "cp a.json .claude/settings.json"] {
        assert!(!covers("cp *", command), "{command}");
    }
}

#[test]
fn production_takes_a_remote_change_out_of_its_grant() {
    let (grants, command) = (["kubectl apply *".to_owned()], "kubectl apply -f web.yaml");
    assert!(Project::new().rate(command).is_covered_by(&grants));
    assert!(!Project::new().in_tier(Tier::Prod).rate(command).is_covered_by(&grants));
}

#[test]
fn a_grant_for_a_site_covers_no_other() {
    let fetch = |address: &str| Project::new().ask(&Request::Fetch(Some(address.into())));
    let grants = fetch("https://docs.example.com/a").suggested_grants();

    assert!(fetch("https://docs.example.com/b?c").is_covered_by(&grants));
    assert!(!fetch("https://docs.example.com.example.org/a").is_covered_by(&grants));
}
