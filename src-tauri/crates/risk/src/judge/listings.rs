//! Turns a word into the paths that it stands for, through wildcards and the output of listings,
//! and looks for secrets among the files that a search reads.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::command::Call;
use super::places::{Naming, Target};
use super::{Judge, STEP};
use crate::knowledge::arguments::Arguments;
use crate::knowledge::effect::Verb;
use crate::knowledge::lists;
use crate::reach::{self, Kind, TooMany, Walk, Walker, slashed};
use crate::reasons::{Finding, Why};
use crate::secrets::holds_secrets;
use crate::syntax::Dialect;
use crate::word::{self, Origin, Word};
use crate::{credentials, glob};

/// The names that a command such as `find` prints. The disk is only read if they are used.
pub(super) struct Listing {
    /// The text that stands for them in a word, ahead of the listing's mark.
    stand_in: String,
    trips: Vec<Trip>,
    /// It may print a name without its folder, as `ls src` does.
    prints_bare_names: bool,
    names: OnceCell<Result<Vec<PathBuf>, TooMany>>,
}

/// A command's walk, from one of the folders that the shell may be in.
struct Trip {
    walk: Walk,
    from: PathBuf,
    starts: Result<Vec<Target>, TooMany>,
}

impl Judge<'_> {
    /// The word as it is spelled comes first, and then all that it names on the disk.
    pub(super) fn targets(&self, word: &Word, from: &Path) -> Result<Vec<Target>, TooMany> {
        let as_windows = self.dialect != Dialect::Posix;
        let mut targets = vec![self.as_spelled(word, from)];
        let mut patterns = Vec::new();
        let mut is_listed = false;
        for (mark, listing) in self.listings_in(&word.text) {
            is_listed = true;
            let (before, after) =
                word.text.split_once(&format!("{}{mark}", listing.stand_in)).unwrap_or_default();
            let (before, after) = (word::unmarked(before), word::unmarked(after));
            let has_wildcards = glob::has_wildcards(&before) || glob::has_wildcards(&after);
            for name in self.names_of(listing)? {
                // The names of two listings may stand side by side in one word.
                if (before.is_empty() && after.is_empty()) || word.text.contains('\n') {
                    targets.push(Target::found(from, name.clone()));
                    continue;
                }
                let path = self.spelled(&[&*before, &slashed(name), &*after].concat());
                patterns.extend(has_wildcards.then(|| path.clone()));
                targets.push(Target::found(from, path));
            }
        }
        // On Windows it is the program that expands wildcards, so quotes make no difference.
        let expands = word.glob || (as_windows && glob::has_wildcards(&word.text));
        if expands && !is_listed && word.origin <= Origin::Listed {
            patterns.push(self.spelled(&word.text));
        }
        for pattern in patterns {
            let matched = self.disk().expand(from, &pattern, as_windows)?;
            targets.extend(matched.into_iter().map(|path| Target::found(from, path)));
        }
        if !self.links.is_empty() {
            let real = targets[0].real();
            for (link, path) in &self.links {
                let inner = real.strip_prefix(link).ok();
                targets.extend(
                    inner.map(|inner| Target::found(from, path.iter().chain(inner).collect())),
                );
            }
        }
        Ok(targets)
    }

    pub(super) fn as_spelled(&self, word: &Word, from: &Path) -> Target {
        let text = word::unmarked(&word.text);
        let path = self.spelled(&text);
        let naming = if word.is_known() { Naming::Spelled(text) } else { Naming::StandIn(text) };
        Target { from: from.to_owned(), path, naming }
    }

    fn listings_in<'s>(&'s self, text: &'s str) -> impl Iterator<Item = (char, &'s Listing)> {
        word::marks(text).filter_map(|(mark, index)| Some((mark, self.listings.get(index)?)))
    }

    /// The names in the input, also after a program such as `ForEach-Object` has handed them on.
    pub(super) fn piped_names(&self, input: Option<&Word>) -> Vec<Word> {
        let Some(input) = input else { return Vec::new() };
        if input.origin == Origin::Listed {
            return vec![input.clone()];
        }
        let listings = self.listings_in(&input.text);
        let texts = listings.map(|(mark, listing)| format!("{}{mark}", listing.stand_in));
        texts.map(|text| Word::from(Origin::Listed, text)).collect()
    }

    fn names_of<'l>(&self, listing: &'l Listing) -> Result<&'l [PathBuf], TooMany> {
        let list = || {
            let mut names = Vec::new();
            for Trip { walk, from, starts } in &listing.trips {
                for start in starts.as_ref().map_err(|_| TooMany)? {
                    for found in self.disk().walk(walk, from, &start.path, &|_, _| true)? {
                        let bare = found.strip_prefix(&start.path).ok();
                        let bare = bare.filter(|name| name.iter().count() == 1);
                        names.extend(bare.filter(|_| listing.prints_bare_names).map(PathBuf::from));
                        names.push(found);
                    }
                }
            }
            Ok(names)
        };
        listing.names.get_or_init(list).as_deref().map_err(|_| TooMany)
    }

    fn trips(&mut self, call: &Call<'_>, paths: &[Word], arguments: &Arguments<'_>) -> Vec<Trip> {
        let mut trips = Vec::new();
        for from in self.shell.folders.clone() {
            if !self.spend(STEP * (1 + arguments.words.len())) {
                break;
            }
            let has_input = call.input.is_some_and(|input| *input != Word::default());
            let root = &self.project.root;
            let command = reach::Command { arguments, paths, has_input, from: &from, root };
            let walk = call.walker.walk(&command);
            let starts = walk.starts.iter().map(|word| self.targets(word, &from));
            let starts: Result<Vec<_>, _> = starts.collect();
            let starts = starts.map(|starts| starts.into_iter().flatten().collect());
            trips.push(Trip { walk, from, starts });
        }
        trips
    }

    /// Gives one word that stands for all the names that the command prints.
    pub(super) fn list(
        &mut self,
        call: &Call<'_>,
        paths: &[Word],
        arguments: &Arguments<'_>,
    ) -> Word {
        let Some(mark) = word::mark(self.listings.len()) else {
            self.give_up();
            return Word::unknown();
        };
        let stand_in = word::unmarked(&stand_in(arguments.words, call.input));
        let origin = arguments.words.iter().map(|word| word.origin).max().unwrap_or_default();
        let printed = Word::from(origin.max(Origin::Listed), format!("{stand_in}{mark}"));
        let trips = self.trips(call, paths, arguments);
        let prints_bare_names = call.walker == Walker::Ls;
        self.listings.push(Listing { stand_in, trips, prints_bare_names, names: OnceCell::new() });
        printed
    }

    /// Notes the first secret file that the command reads, or a link that takes it outside.
    pub(super) fn search(
        &mut self,
        call: &mut Call<'_>,
        paths: &[Word],
        arguments: &Arguments<'_>,
    ) {
        for trip in self.trips(call, paths, arguments) {
            let too_many = Some(Finding::new(Why::ReadsMany, &call.label));
            call.findings.extend(self.worst_read(&trip, call).unwrap_or(too_many));
            call.findings.extend(self.removed_secret(&trip, call, paths));
        }
    }

    /// A secret file that was committed and then removed is still in git's history.
    fn removed_secret(&self, trip: &Trip, call: &Call<'_>, paths: &[Word]) -> Option<Finding> {
        let is_git = matches!(call.walker, Walker::GitFiles | Walker::GitChanges);
        if !is_git || trip.walk.starts.is_empty() {
            return None;
        }
        let may_be_revision =
            |word: &Word| word.text != "HEAD" && !crate::paths::exists(&trip.from.join(&word.text));
        let shows_the_present =
            ["git diff", "git grep", "git status"].contains(&call.label.as_str());
        let removed =
            self.coverage.removed_from_git(!shows_the_present || paths.iter().any(may_be_revision));
        let is_secret = |path: &&PathBuf| credentials::is_named(&self.project.inner(path));
        let secret = removed.iter().filter(is_secret).find(|path| trip.walk.takes_file(path))?;
        Some(Finding::new(Why::ReadsSecrets, &self.project.name_of(secret)))
    }

    fn worst_read(&self, trip: &Trip, call: &Call<'_>) -> Result<Option<Finding>, TooMany> {
        let matters = |path: &Path, kind| match kind {
            Kind::Folder => !self.project.is_published(path),
            Kind::File => credentials::in_found_file(&self.project, path),
            Kind::Link => false,
        };
        let mut outside = None;
        for start in trip.starts.as_ref().map_err(|_| TooMany)? {
            // What the command names itself is rated as it is read.
            let found = self.disk().walk(&trip.walk, &trip.from, &start.path, &matters)?;
            for found in found.into_iter().filter(|found| *found != start.path) {
                let target = Target::found(&trip.from, found);
                match self.touch(Verb::Read, &target, call.tier) {
                    Some(finding) if finding.why == Why::ReadsSecrets => return Ok(Some(finding)),
                    finding => outside = outside.or(finding),
                }
            }
        }
        Ok(outside)
    }
}

/// The most telling of the paths that a listing was aimed at. It counts besides the names on the
/// disk, since an earlier command of the line may add to those.
fn stand_in(words: &[Word], input: Option<&Word>) -> String {
    let excluded = |at: usize| {
        let before = &words[at.saturating_sub(2)..at];
        lists::has("exclusions", &words[at].text)
            || before.iter().any(|word| matches!(&*word.text, "!" | "-not"))
    };
    let is_secret = |at: &usize| holds_secrets(&words[*at].text.replace('*', "")) && !excluded(*at);
    let leaves = |word: &&Word| word.text.starts_with(['/', '~']) || word.text.starts_with("..");
    match ((0..words.len()).find(is_secret), words.iter().take(2).find(leaves)) {
        (_, Some(folder)) => format!("{}/*", folder.text),
        (Some(at), None) => words[at].text.replace('*', ""),
        (None, None) => {
            let listed = input.filter(|input| input.origin == Origin::Listed);
            listed.map_or("*", |input| &input.text).to_owned()
        }
    }
}
