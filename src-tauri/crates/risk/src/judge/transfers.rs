//! Works out where the files of a copy or a move land, and rates overwriting each of those places.

use std::path::{Path, PathBuf};

use super::command::Call;
use super::places::{Naming, Target};
use super::{Judge, STEP};
use crate::knowledge::arguments::Arguments;
use crate::knowledge::effect::Verb;
use crate::reach::TooMany;
use crate::reasons::{Finding, Why};
use crate::word::{Origin, Word};
use crate::{glob, paths};

const MOST_LINKS: usize = 512;

impl Judge<'_> {
    /// With [`Verb::Onto`], the destination takes what a folder holds, and not the folder itself.
    pub(super) fn land(&mut self, call: &mut Call<'_>, verb: Verb, destination: &Word) {
        let mut may_be_file = call.sources.is_empty();
        for from in self.shell.folders.clone() {
            if !self.spend(STEP * (1 + call.sources.len())) {
                return;
            }
            match self.landings(call, verb, destination, &from) {
                Ok(landings) => {
                    may_be_file |=
                        landings.is_empty() || destination.glob || !destination.is_known();
                    let rated = landings.iter().map(|(verb, to)| self.touch(*verb, to, call.tier));
                    let worst = rated.flatten().rev().max_by_key(|finding| finding.why);
                    call.take_findings(Vec::from_iter(worst));
                }
                Err(TooMany) => self.give_up(),
            }
            let leaves = !self.project.contains(&self.as_spelled(destination, &from).real());
            if call.moves && leaves && !self.moves_only_files(call, &from) {
                call.findings.push(Finding::new(Why::EditsOutside, &destination.text));
            }
        }
        if may_be_file {
            self.files(call, Verb::Write, std::slice::from_ref(destination));
        }
    }

    /// Remembers links that aren't on the disk yet, for the rest of the line.
    pub(super) fn link(&mut self, call: &Call<'_>, place: &Word, arguments: &Arguments<'_>) {
        // A symbolic link's path starts at its own folder, and a hard link's at the shell's.
        let starts_at_link = arguments.has("-s|--symbolic") && !arguments.has("-r|--relative");
        for from in self.shell.folders.clone() {
            let place = self.as_spelled(place, &from).entry();
            for source in &call.sources {
                if self.links.len() >= MOST_LINKS {
                    return self.give_up();
                }
                let is_inside = paths::is_folder(&place);
                let link = if is_inside { place.join(source.file_name()) } else { place.clone() };
                let start = link.parent().filter(|_| starts_at_link).unwrap_or(&from);
                let path = paths::resolve(start, &self.spelled(&source.text));
                self.links.push((link, path));
            }
        }
    }

    /// Moving something out of the project removes it, which is no alarm only for named files.
    fn moves_only_files(&self, call: &Call<'_>, from: &Path) -> bool {
        call.sources.iter().all(|source| {
            let entry = self.as_spelled(source, from).entry();
            source.is_known() && (!self.project.contains(&entry) || entry.is_file())
        })
    }

    /// There are none if the destination is no folder.
    fn landings(
        &self,
        call: &Call<'_>,
        verb: Verb,
        destination: &Word,
        from: &Path,
    ) -> Result<Vec<(Verb, Target)>, TooMany> {
        let mut landings = Vec::new();
        let says_folder = destination.text.ends_with(['/', '\\']);
        let folders = self.targets(destination, from)?.into_iter();
        for folder in folders.filter(|target| says_folder || paths::is_folder(&target.real())) {
            let mut pairs = Vec::new();
            for source in &call.sources {
                pairs.extend(self.pairs(source, verb, &folder)?);
            }
            while let Some((source, path)) = pairs.pop() {
                let naming = match &folder.naming {
                    Naming::Spelled(_) => Naming::Spelled(crate::reach::slashed(&path)),
                    other => other.clone(),
                };
                let landing = Target { from: from.to_owned(), path, naming };
                match source {
                    _ if !paths::is_folder(&landing.real()) => {
                        landings.push((Verb::Write, landing))
                    }
                    None => landings.push((Verb::Fill, landing)),
                    Some(source) => {
                        for (name, _) in self.disk().entries(&source)? {
                            pairs.push((Some(source.join(&name)), landing.path.join(&name)));
                        }
                    }
                }
            }
        }
        Ok(landings)
    }

    /// Each thing that a source names, if it is on this disk, with the path that it gets.
    fn pairs(
        &self,
        source: &Word,
        verb: Verb,
        folder: &Target,
    ) -> Result<Vec<(Option<PathBuf>, PathBuf)>, TooMany> {
        let named = self.targets(source, &folder.from)?;
        let has_matches = named.len() > 1 && source.origin <= Origin::Listed;
        let mut pairs = Vec::new();
        for target in named.iter().skip(usize::from(has_matches)) {
            let real = Some(target.real()).filter(|real| paths::exists(real));
            let spelled = target.path.to_string_lossy();
            let name = spelled.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
            let is_folder = real.as_deref().is_none_or(paths::is_folder);
            let is_nameless = matches!(name, "" | "." | "..") || (verb == Verb::Onto && is_folder);
            // After a slash, rsync and BSD's `cp` take what the folder holds, and GNU's the folder.
            if is_nameless || spelled.ends_with('/') {
                pairs.push((real.clone(), folder.path.clone()));
            }
            if is_nameless {
                continue;
            }
            let is_unknown = matches!(target.naming, Naming::StandIn(_));
            if is_unknown || (real.is_none() && glob::has_wildcards(name)) {
                let pattern = folder.path.join(if is_unknown { "*" } else { name });
                let matched = self.disk().expand(&folder.from, &pattern, is_unknown)?;
                pairs.extend(matched.into_iter().map(|path| (None, path)));
            }
            pairs.push((real, folder.path.join(name)));
        }
        Ok(pairs)
    }
}
