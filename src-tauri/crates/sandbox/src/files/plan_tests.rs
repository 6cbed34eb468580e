//! The properties that every file plan has, on random rules for a small tree.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::select;

use crate::files::plan::FilePlan;
use crate::files::real_path::{PathKind, RealPath, Symlink};
use crate::files::rule::{PathAccess, PathRule, RuleReason};
use crate::files::stand_in::StandInFormat;

const RESTRICTING: [RuleReason; 6] = [
    RuleReason::Dotfile,
    RuleReason::Protected,
    RuleReason::ToolSettings(StandInFormat::Text),
    RuleReason::SecretFile(StandInFormat::Variables),
    RuleReason::Credential,
    RuleReason::Private,
];
const OTHERS: [RuleReason; 7] = [
    RuleReason::Surroundings,
    RuleReason::Temporary,
    RuleReason::Project,
    RuleReason::Cache,
    RuleReason::Needed,
    RuleReason::State,
    RuleReason::UserWritable,
];

/// The two names sort differently as text and as paths.
fn path() -> impl Strategy<Value = PathBuf> {
    prop::collection::vec(select(&["a", "a.b"][..]), 1..5)
        .prop_map(|names| Path::new("/").join(names.join("/")))
}

fn rule_at(path: PathBuf, reason: RuleReason) -> PathRule {
    PathRule { target: RealPath { path, kind: PathKind::Folder, links: Vec::new() }, reason }
}

fn rules() -> impl Strategy<Value = Vec<PathRule>> {
    let reason = select([&RESTRICTING[..], &OTHERS].concat());
    prop::collection::vec((path(), reason).prop_map(|(path, reason)| rule_at(path, reason)), 0..14)
}

proptest! {
    #![proptest_config(sightline_test_support::seeded())]

    #[test]
    fn the_order_of_the_rules_makes_no_difference(
        (rules, shuffled) in rules().prop_flat_map(|rules| (Just(rules.clone()), Just(rules).prop_shuffle()))
    ) {
        prop_assert_eq!(FilePlan::new(rules), FilePlan::new(shuffled));
    }

    #[test]
    fn a_path_is_writable_only_below_a_rule_that_says_so_with_no_restriction_between(
        rules in rules(), path in path()
    ) {
        let above: Vec<_> = rules.iter().filter(|rule| path.starts_with(&rule.target.path)).collect();
        let rank = |rule: &PathRule| (rule.target.path.components().count(), rule.reason);
        let deciding = above.iter().filter(|rule| {
            !matches!(rule.reason, RuleReason::Surroundings | RuleReason::Needed)
        });
        let expected = deciding.max_by_key(|rule| rank(rule)).is_some_and(|rule| rule.reason.makes_writable());
        prop_assert_eq!(FilePlan::new(rules).access(&path) == PathAccess::Writable, expected);
    }

    #[test]
    fn a_restricting_rule_never_shows_or_opens_anything(
        rules in rules(), at in path(), reason in select(&RESTRICTING[..]), path in path()
    ) {
        let before = FilePlan::new(rules.clone()).access(&path);
        let after = FilePlan::new([rules, vec![rule_at(at, reason)]].concat()).access(&path);
        prop_assert!(after.is_concealed() || !before.is_concealed());
        prop_assert!(after != PathAccess::Writable || before == PathAccess::Writable);
    }

    #[test]
    fn what_the_user_hides_is_out_of_sight_whatever_else_applies(rules in rules(), at in path()) {
        let plan = FilePlan::new([rules, vec![rule_at(at.clone(), RuleReason::Private)]].concat());
        prop_assert!(plan.access(&at).is_concealed());
    }

    #[test]
    fn no_folder_above_an_entry_can_be_renamed(rules in rules()) {
        let plan = FilePlan::new(rules);
        let mut fixed: Vec<_> = plan.pins().into_iter().map(|pin| pin.path).collect();
        fixed.extend(plan.entries().map(|entry| entry.path.clone()));
        for folder in plan.entries().flat_map(|entry| entry.path.ancestors()) {
            let is_in_writable = folder.parent().is_some_and(|parent| plan.access(parent) == PathAccess::Writable);
            prop_assert!(!is_in_writable || fixed.iter().any(|path| path == folder), "{folder:?}");
        }
    }

    #[test]
    fn a_link_in_the_project_widens_nothing_and_cannot_be_replaced(
        rules in rules(), target in path(), reason in select([&RESTRICTING[..], &OTHERS].concat())
    ) {
        let rules = [rules, vec![rule_at("/project".into(), RuleReason::Project)]].concat();
        let mut linked = rule_at(target.clone(), reason);
        linked.target.links.push(Symlink { path: "/project/link".into(), target });
        let plan = FilePlan::new([rules.clone(), vec![linked]].concat());
        if reason.widens() {
            prop_assert_eq!(plan, FilePlan::new(rules));
        } else {
            prop_assert!(plan.pinned_links().contains(Path::new("/project/link")));
        }
    }
}
