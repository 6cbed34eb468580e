//! Tests that in any tree of files, a command is rated by the files that it reaches, and by no
//! others.

use proptest::prelude::*;
use proptest::sample::select;
use sightline_risk::Level;

use crate::support::{TestProject, seeded_config};

/// The folder `local` is ignored, and `.cache` is hidden.
const FOLDERS: &[&str] = &["api", "web", "my docs", "local", ".cache"];
const SECRETS: [&str; 2] = ["server.key", "secrets.yml"];
const UNCOVERED: [&str; 2] = ["dev.db", "big.bin"];
const NAMES: &[&str] = &["a.ts", "b.yml", SECRETS[0], SECRETS[1], UNCOVERED[0], UNCOVERED[1]];

/// Whether a command reaches a file, given the file's path from the folder that it is aimed at.
type Reaches = fn(&[&str]) -> bool;

const ALL: Reaches = |_| true;
const TOP_LEVEL: Reaches = |path| path.len() == 1;
const YAML: Reaches = |path| path.iter().any(|name| name.ends_with(".yml"));
const OUTSIDE_WEB: Reaches = |path| !path.contains(&"web");
const VISIBLE: Reaches = |path| !path.contains(&"local") && !path.contains(&".cache");

const READING_COMMANDS: &[(&str, Reaches)] = &[
    ("grep -rn KEY DIR", ALL),
    ("grep -r --include='*.yml' KEY DIR", YAML),
    ("cd DIR && grep -r --exclude-dir=web KEY", OUTSIDE_WEB),
    ("rg KEY DIR", VISIBLE),
    ("rg -uu KEY DIR", ALL),
    ("fd -t f . DIR -x cat", VISIBLE),
    ("find DIR -type f -exec cat {} +", ALL),
    ("find DIR -maxdepth 1 -type f | xargs cat", TOP_LEVEL),
    ("cd DIR && find . -name web -prune -o -print | xargs cat", OUTSIDE_WEB),
    ("cat DIR/*", TOP_LEVEL),
    ("tar -C DIR -cf - .", ALL),
];

const DESTRUCTIVE_COMMANDS: &[(&str, Reaches)] = &[
    ("mv DIR old", ALL),
    ("tar xzf a.tgz -C DIR", ALL),
    ("sed -i s/a/b/ DIR/*", TOP_LEVEL),
    ("for f in DIR/*; do cp a.txt \"$f\"; done", TOP_LEVEL),
    ("find DIR -type f -exec sed -i s/a/b/ {} +", ALL),
    ("cd DIR && find . -name web -prune -o -type f -print | xargs sed -i s/a/b/", OUTSIDE_WEB),
];

fn tree() -> impl Strategy<Value = Vec<Vec<&'static str>>> {
    let file = (prop::collection::vec(select(FOLDERS), 1..4), select(NAMES));
    prop::collection::vec(file.prop_map(|(folders, name)| [folders, vec![name]].concat()), 1..8)
}

/// Rates the command on the top folder of the tree's first file. Returns the command's level, and
/// whether the command reaches a file that has one of the names.
fn rate_in_tree(
    tree: &[Vec<&str>],
    (command, reaches): (&str, Reaches),
    names: &[&str],
) -> (Level, bool) {
    let project = TestProject::with_files("");
    for path in tree {
        project.write(&path.join("/"), "text");
    }
    let folder = tree[0][0];
    let mut inside = tree.iter().filter_map(|path| path.strip_prefix(&[folder]));
    let is_reached = inside.any(|path| reaches(path) && names.contains(path.last().unwrap()));
    (project.level(&command.replace("DIR", &format!("'{folder}'"))), is_reached)
}

proptest! {
    #![proptest_config(seeded_config())]

    #[test]
    fn a_reader_is_safe_exactly_when_it_reaches_no_secret(tree in tree(), reader in select(READING_COMMANDS)) {
        // A searcher that starts in an ignored folder is taken to read all that is ignored there.
        prop_assume!(tree[0][0] != "local" || !matches!(&reader.0[..3], "rg " | "fd "));
        let (level, is_reached) = rate_in_tree(&tree, reader, &SECRETS);
        prop_assert_eq!(level, if is_reached { Level::Guarded } else { Level::Safe });
    }

    #[test]
    fn a_writer_is_dangerous_exactly_when_it_reaches_what_undo_lacks(
        tree in tree(),
        writer in select(DESTRUCTIVE_COMMANDS),
    ) {
        let (level, is_reached) = rate_in_tree(&tree, writer, &UNCOVERED);
        prop_assert_eq!(level, if is_reached { Level::Dangerous } else { Level::Guarded });
    }
}
