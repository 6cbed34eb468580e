//! Reads the targets of a Makefile that are tasks rather than files. Included files aren't read.

use crate::scripts::task::ScriptTask;

pub fn read(text: &str) -> Vec<ScriptTask> {
    let text = text.replace("\\\n", " ");
    let mut phony = Vec::new();
    let mut targets = Vec::new();
    let mut comment_above = None;
    let mut definition_depth = 0_u32;
    for line in text.lines().filter(|line| !line.starts_with('\t')) {
        let (code, comment) = line.split_once('#').unwrap_or((line, ""));
        let mut words =
            code.split_whitespace().skip_while(|it| ["export", "override"].contains(it));
        match words.next() {
            Some("define") => definition_depth += 1,
            Some("endef") => definition_depth = definition_depth.saturating_sub(1),
            Some("ifeq" | "ifneq" | "else" | "include" | "vpath") => {}
            Some(_) if definition_depth == 0 => match split_rule(code) {
                Some((".PHONY", names)) => {
                    phony.extend(names.split_whitespace());
                    continue;
                }
                Some((names, _)) => {
                    let detail = comment.strip_prefix('#').or(comment_above);
                    targets.extend(names.split_whitespace().map(|name| (name, detail)));
                }
                None => {}
            },
            _ => {}
        }
        comment_above = line.starts_with('#').then(|| line.trim_start_matches('#'));
    }
    let is_task = |name: &str| {
        let is_file = name.contains(['.', '/']) && !phony.contains(&name);
        !is_file && !name.starts_with(['.', '_']) && !name.contains(['%', '*', '&', '\\'])
    };
    targets.retain(|(name, _)| is_task(name));
    targets
        .into_iter()
        .filter_map(|(name, detail)| ScriptTask::named("make", name, detail))
        .collect()
}

/// Splits a rule into its targets and its prerequisites. Returns `None` for an assignment, and for
/// targets that only `make` could work out.
fn split_rule(code: &str) -> Option<(&str, &str)> {
    let (targets, rest) = code.split_once(':')?;
    let prerequisites = rest.split(';').next().unwrap_or(rest);
    let sets_variable = prerequisites.split('$').next().is_some_and(|start| start.contains('='));
    (!targets.contains(['=', '$']) && !sets_variable).then(|| (targets.trim(), prerequisites))
}
