//! The entry point of the rating: analyses a request of any kind, and returns its [`Rating`].

use std::path::PathBuf;

use super::files::path_risk::rate_path;
use super::interpreter::ShellInterpreter;
use super::line::analyse_line;
use super::state::budget::STEP_COST;
use super::state::context::Context;
use super::state::target::PathTarget;
use super::tool::analyse_tool;
use crate::coverage::Coverage;
use crate::disk::reader::DiskReader;
use crate::file_operation::FileOperation;
use crate::grants::GrantRequirement;
use crate::policy::Policy;
use crate::project::ProjectPaths;
use crate::rating::Rating;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::request::{RatingContext, RatingRequest};

/// Rates a request by the worst thing that it would do. This function reads the disk, so keep it
/// off the async workers.
pub fn rate(
    request: &RatingRequest,
    context: &RatingContext,
    policy: &Policy,
    coverage: &dyn Coverage,
) -> Rating {
    let project = ProjectPaths::resolve(context);
    let disk = DiskReader::new(&project, coverage);
    let cx = &mut Context::new(disk, policy, context.tier, &ShellInterpreter);
    match request {
        RatingRequest::Command(line) => analyse_line(cx, line),
        RatingRequest::Edit(paths) => analyse_paths(cx, "Edit", FileOperation::Write, paths),
        RatingRequest::Delete(paths) => analyse_paths(cx, "Delete", FileOperation::Remove, paths),
        RatingRequest::Read(paths) => analyse_paths(cx, "Read", FileOperation::Read, paths),
        RatingRequest::Fetch(url) => analyse_fetch(cx, url.as_deref()),
        RatingRequest::Tool { name, arguments, effect } => {
            analyse_tool(cx, name, arguments, *effect)
        }
    }
    if cx.budget.is_exhausted() {
        let too_long = RiskFinding::new(ReasonCode::TooLong, "");
        cx.parts.add(vec![too_long], cx.tier, GrantRequirement::default());
    }
    Rating::from_parts(cx.parts.all(), context.tier, request)
}

/// Rates an agent's own file tool. `tool_name` is the first word of a grant for the request.
fn analyse_paths(cx: &mut Context, tool_name: &str, operation: FileOperation, paths: &[PathBuf]) {
    if paths.is_empty() {
        cx.parts.add_not_understood(tool_name, cx.tier);
    }
    for path in paths {
        let text = path.to_string_lossy();
        if !cx.budget.spend(STEP_COST + text.len()) {
            return;
        }
        let target = PathTarget::from_tool_argument(cx.project, path);
        if let Some(finding) = rate_path(&cx.disk, operation, &target, cx.tier) {
            cx.parts.add(vec![finding], cx.tier, GrantRequirement::exact([tool_name, &text]));
        }
    }
}

fn analyse_fetch(cx: &mut Context, url: Option<&str>) {
    let Some(url) = url else {
        cx.parts.add_not_understood("Fetch", cx.tier);
        return;
    };
    if !cx.budget.spend(url.len()) {
        return;
    }
    cx.tier = cx.policy.tier_targeted_by([url], cx.tier).unwrap_or(cx.tier);
    // The site is a word of its own, so that a grant can name that site and no other.
    let host_start = url.find("://").map_or(0, |offset| offset + 3);
    let host_length = url[host_start..].find(['/', '?', '#']);
    let (site, rest) = url.split_at(host_length.map_or(url.len(), |length| host_start + length));
    let mut requirement = GrantRequirement::exact(["Fetch", site, rest]);
    requirement.offer_prefix(2);
    cx.parts.add(vec![RiskFinding::new(ReasonCode::Network, url)], cx.tier, requirement);
}
