//! The words that Rust shows: on the command line, and for errors. The UI reads the same files.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::Problem;

pub(crate) const ERRORS: &str = include_str!("../../../locales/en-US/errors.ftl");
const RISK: &str = include_str!("../../../locales/en-US/risk.ftl");
const SHELL: &str = include_str!("../../../locales/en-US/shell.ftl");

static BUNDLE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let language = "en-US".parse().expect("a valid language tag");
    let mut bundle = FluentBundle::new_concurrent(vec![language]);
    // Isolation marks would end up in paths that people copy from a terminal.
    bundle.set_use_isolating(false);
    for source in [ERRORS, RISK, SHELL] {
        let resource = FluentResource::try_new(source.to_owned()).expect("a valid catalogue");
        bundle.add_resource_overriding(resource);
    }
    bundle
});

/// The message `id`, with its arguments filled in.
pub fn say(id: &str, args: &[(&str, &str)]) -> String {
    format(id, &args.iter().copied().collect())
}

pub(crate) fn describe(problem: &Problem) -> String {
    let mut args = FluentArgs::new();
    for (name, value) in &problem.args {
        match value.as_f64() {
            Some(number) => args.set(name, number),
            None => args.set(name, value.as_str().unwrap_or_default()),
        }
    }
    format(&format!("error-{}", problem.code), &args)
}

fn format(id: &str, args: &FluentArgs<'_>) -> String {
    match BUNDLE.get_message(id).and_then(|message| message.value()) {
        Some(pattern) => BUNDLE.format_pattern(pattern, Some(args), &mut Vec::new()).into_owned(),
        None => id.to_owned(),
    }
}
