//! Tests listing and creating folders in the folder picker.

use std::path::PathBuf;

use sightline_files::{PickerListing, picker};
use sightline_host::LaunchRequest;
use sightline_model::OsPath;

use crate::rig::{Machine, code};

fn names(listing: &PickerListing) -> Vec<&str> {
    listing.folders.iter().map(|it| it.name.0.to_str().unwrap()).collect()
}

#[tokio::test]
async fn the_picker_starts_at_home_with_crumbs_from_the_root() {
    let machine = Machine::new();

    let listing = machine.start().await.0.picker_list(None, String::new()).await.unwrap();

    assert_eq!((names(&listing), listing.truncated), (vec!["shop"], false));
    let joined: PathBuf = listing.crumbs.iter().map(|crumb| &crumb.name.0).collect();
    assert_eq!(joined, machine.root.join("home"));
    assert_eq!(listing.crumbs[0].path.0.parent(), None);
    assert_eq!(listing.drives.is_empty(), !cfg!(windows));
}

#[test]
fn the_picker_lists_only_folders_and_marks_the_hidden_ones() {
    let machine = Machine::new();
    machine.create_entries(&["v10/", "v9/", ".git/", "file"]);

    let listing = picker::list(&machine.project, "", 10).unwrap();

    assert_eq!(names(&listing), [".git", "v9", "v10"]);
    assert_eq!(
        listing.folders.iter().map(|it| it.hidden).collect::<Vec<_>>(),
        [true, false, false]
    );
}

#[cfg(unix)]
#[test]
fn a_link_counts_when_it_resolves_to_a_folder() {
    let machine = Machine::new();
    machine.create_entries(&["file"]);
    for (link, target) in [("up", ".."), ("to-file", "file"), ("dead", "none"), ("loop", "loop")] {
        machine.link(link, target);
    }

    assert_eq!(names(&picker::list(&machine.project, "", 10).unwrap()), ["up"]);
}

#[tokio::test]
async fn the_cap_comes_from_the_settings_and_a_filter_reaches_past_it() {
    let machine = Machine::new();
    machine.create_entries(&[".a/", "b/", "Zoo/"]);
    machine.settings("[picker]\nmax_entries = 2");
    let (core, _) = machine.start().await;
    let list =
        |filter: &str| core.picker_list(Some(OsPath(machine.project.clone())), filter.into());

    let all = list("").await.unwrap();
    let filtered = list(" zO").await.unwrap();

    assert_eq!((names(&all), all.truncated), (vec![".a", "b"], true));
    assert_eq!((names(&filtered), filtered.truncated), (vec!["Zoo"], false));
}

#[test]
fn the_picker_creates_exactly_one_folder() {
    let machine = Machine::new();

    assert!(picker::create(&machine.project, " new ").unwrap().0.ends_with("new"));

    assert_eq!(code(picker::create(&machine.project, "new")), "directory-exists");
    assert_eq!(code(picker::create(&machine.project.join("none"), "a")), "directory-create-failed");
    for name in ["", "  ", ".", "..", " .. ", "new/b", "new\\b", "b/", "/b"] {
        assert_eq!(
            code(picker::create(&machine.project, name)),
            "directory-create-failed",
            "{name}"
        );
    }
    assert_eq!(names(&picker::list(&machine.project, "", 10).unwrap()), ["new"]);
}

#[test]
fn nothing_depends_on_the_working_folder() {
    for relative in ["", ".", "core"] {
        assert_eq!(code(picker::list(relative.as_ref(), "", 10)), "directory-unreadable");
        assert_eq!(code(picker::create(relative.as_ref(), "a")), "directory-create-failed");
    }
}

#[tokio::test]
async fn a_folder_on_another_machine_is_refused_with_the_way_round() {
    let machine = Machine::new();
    let (core, _) = machine.start().await;
    for (path, advice) in
        [(r"\\wsl$\Debian\home", "inside WSL"), ("smb://nas.invalid/code", "network")]
    {
        let opened = core.open_project(OsPath(path.into())).await;
        let started = LaunchRequest::open(path.as_ref());
        for message in [opened.unwrap_err().to_string(), started.unwrap_err().to_string()] {
            assert!(message.contains(path) && message.contains(advice), "{message}");
        }
    }
}
