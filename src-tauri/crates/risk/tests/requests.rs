//! Tests the requests that are no commands, and that a path is rated by where it really leads.

use serde_json::json;
use sightline_risk::Level::{Dangerous, Guarded, Safe};
use sightline_risk::{Access, RatingRequest, Tier};

use crate::support::TestProject;

#[test]
fn only_an_ordinary_edit_inside_the_project_is_a_plain_edit() {
    let project = TestProject::new();
    for (path, level, plain) in [
        ("src/new/cart.ts", Guarded, true),
        (".gitignore", Guarded, true),
        (".env", Guarded, false),
        (".claude/settings.json", Guarded, false),
        (".git/hooks/pre-commit", Dangerous, false),
        (".Sightline/project.toml", Dangerous, false),
        ("src/../../shop-2/a.ts", Dangerous, false),
        ("~/.profile", Dangerous, false),
    ] {
        let rating =
            project.rate_request(&RatingRequest::Edit(vec!["src/a.ts".into(), path.into()]));
        assert_eq!((rating.level, rating.only_edits_project), (level, plain), "{path}");
        assert_eq!(rating.access, Access::Write);
    }
    assert!(!project.rate_request(&RatingRequest::Edit(Vec::new())).only_edits_project);
}

#[test]
fn reading_is_safe_except_secrets_and_outside() {
    let project = TestProject::new();
    for (path, level) in [("src/a.ts", Safe), ("tls/site.key", Guarded), ("../notes.md", Guarded)] {
        let rating = project.rate_request(&RatingRequest::Read(vec![path.into()]));
        assert_eq!((rating.level, rating.access), (level, Access::Read), "{path}");
    }
}

#[test]
fn removing_is_guarded_only_for_a_named_file_that_undo_covers_outside_production() {
    for (tier, path, level) in [
        (Tier::Dev, "src/a.ts", Guarded),
        (Tier::Prod, "src/a.ts", Dangerous),
        (Tier::Dev, "src", Dangerous),
        (Tier::Dev, "src/notes.sqlite", Dangerous),
        (Tier::Dev, "local/a.ts", Guarded),
        (Tier::Dev, "../a.ts", Dangerous),
    ] {
        let project = TestProject::with_files("src/a.ts src/notes.sqlite local/a.ts").in_tier(tier);
        assert_eq!(
            project.rate_request(&RatingRequest::Delete(vec![path.into()])).level,
            level,
            "{path}"
        );
        assert_eq!(project.level(&format!("rm {path}")), level, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_resolved() {
    let project = TestProject::new();
    for (link, target) in [("up", ".."), ("notes.txt", ".env"), ("meta", ".git"), ("loop", "loop")]
    {
        std::os::unix::fs::symlink(target, project.place.root.join(link)).unwrap();
    }
    for (command, code) in [
        ("cat up/a.txt", "reads-outside"),
        ("cat notes.txt", "reads-secrets"),
        ("cat *.txt", "reads-secrets"),
        ("cat up/shop/src/a.ts loop", "read-only"),
        ("cd up && touch a.txt", "edits-outside"),
        ("echo a > meta/config", "edits-protected"),
        ("rm up", "removes-file"),
    ] {
        assert_eq!(project.rate(command).reason.code, code, "{command}");
    }
}

#[test]
fn a_tool_is_rated_by_its_name_and_by_what_it_is_told_to_run() {
    for (name, arguments, dev, prod) in [
        ("search_dashboards", json!({ "query": "drop in sales" }), Guarded, Guarded),
        ("query", json!({ "sql": "select 1" }), Guarded, Guarded),
        ("query", json!({ "sql": "insert into t values (1)" }), Guarded, Dangerous),
        ("query", json!({ "batch": [{ "q": "DROP TABLE t" }] }), Dangerous, Dangerous),
        ("add_note", json!({ "body": "DROP TABLE t" }), Guarded, Dangerous),
        ("terminal", json!({ "command": "rm -r src" }), Dangerous, Dangerous),
        ("mcp__crm__deleteUser", json!({ "id": 7 }), Dangerous, Dangerous),
    ] {
        let request = RatingRequest::Tool { name: name.into(), arguments, effect: None };
        let levels = [Tier::Dev, Tier::Prod]
            .map(|it| TestProject::new().in_tier(it).rate_request(&request).level);
        assert_eq!(levels, [dev, prod], "{request:?}");
    }
}
