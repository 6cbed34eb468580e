//! Attaches a redirection to the command that a shell would apply it to.

use crate::syntax::ast::{RawWord, Redirection, ScriptStep, WordPart};

/// The redirection that an operator such as `>>` makes. Duplicating a descriptor, as `2>&1` does,
/// touches no file and gives `None`.
pub fn for_file(operator: &str, file: RawWord) -> Option<Redirection> {
    let is_descriptor = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    if operator.ends_with('&') && matches!(&file[..], [WordPart::Unquoted(it)] if is_descriptor(it))
    {
        return None;
    }
    Some(match operator {
        "<" | "<&" => Redirection::Input(file),
        _ => Redirection::Output { file, appends: operator.ends_with(">>") },
    })
}

/// Gives the redirection, and the words after it, to the step's last command. The grammar hangs a
/// redirection on a whole chain, and takes those words for further files.
pub fn attach(
    step: ScriptStep,
    redirection: Option<Redirection>,
    trailing_words: Vec<RawWord>,
) -> ScriptStep {
    let (mut step, mut redirections) = match step {
        ScriptStep::And(steps) => {
            return ScriptStep::And(attach_to_last(steps, redirection, trailing_words));
        }
        ScriptStep::Or(steps) => {
            return ScriptStep::Or(attach_to_last(steps, redirection, trailing_words));
        }
        ScriptStep::Pipeline(steps) => {
            return ScriptStep::Pipeline(attach_to_last(steps, redirection, trailing_words));
        }
        ScriptStep::Redirected(step, redirections) => (*step, redirections),
        step => (step, Vec::new()),
    };
    redirections.extend(redirection);
    if let ScriptStep::Command { words, .. } = &mut step {
        words.extend(trailing_words);
    } else if !trailing_words.is_empty() {
        step = ScriptStep::Sequence(vec![
            step,
            ScriptStep::Evaluate(trailing_words),
            ScriptStep::NotUnderstood,
        ]);
    }
    ScriptStep::Redirected(Box::new(step), redirections)
}

fn attach_to_last(
    mut steps: Vec<ScriptStep>,
    redirection: Option<Redirection>,
    trailing_words: Vec<RawWord>,
) -> Vec<ScriptStep> {
    if let Some(last) = steps.pop() {
        steps.push(attach(last, redirection, trailing_words));
    }
    steps
}
