//! Works out the words of a command from its variables, substitutions and braces.
//!
//! A variable may have several possible values, as in a loop. A command is then expanded once for
//! each *variant*: variant `n` gives every variable its `n`th value, or else its last.

use super::state::budget::STEP_COST;
use super::state::context::Context;
use super::state::scopes::{in_branch, in_subshell, nested};
use super::state::shell::Shell;
use super::variables::variable_value;
use crate::listing_markers;
use crate::syntax::ast::{Dialect, RawWord, ScriptStep, WordPart};
use crate::syntax::quoting;
use crate::word::{COMPUTED_TEXT, Word, WordOrigin};

/// The most words that the braces in one word may expand to.
const MAX_BRACE_WORDS: usize = 256;

/// How many variants it takes for every value of each variable in the words to be used once.
pub fn count_variants<'w>(shell: &Shell, words: impl IntoIterator<Item = &'w RawWord>) -> usize {
    let mut count = 1;
    for part in words.into_iter().flatten() {
        if let WordPart::Variable { name, .. } = part {
            count = count.max(shell.values(name).len());
        }
    }
    count
}

/// Expands a word into one word, whatever spaces its value has.
pub fn expand_joined(
    cx: &mut Context,
    word: &RawWord,
    variant: usize,
    input: Option<&Word>,
) -> Word {
    Word::join(&expand_words(cx, std::slice::from_ref(word), variant, input), " ")
}

/// Expands the words as a shell would, except that wildcards stay. `input` is the command's input,
/// which a substitution inherits.
pub fn expand_words(
    cx: &mut Context,
    raw_words: &[RawWord],
    variant: usize,
    input: Option<&Word>,
) -> Vec<Word> {
    let mut words = Vec::new();
    for raw_word in raw_words {
        let Some(fields) = expand_fields(cx, raw_word, variant, input) else { return Vec::new() };
        let has_braces = raw_word
            .iter()
            .any(|part| matches!(part, WordPart::Unquoted(text) if text.contains('{')));
        for field in fields {
            if !has_braces || !cx.budget.spend(field.text.len() * field.text.matches(',').count()) {
                words.push(field);
            } else if let Some(texts) = quoting::expand_braces(&field.text, MAX_BRACE_WORDS) {
                words.extend(texts.into_iter().map(|text| field.with_text(text)));
            } else {
                cx.budget.exhaust();
            }
        }
    }
    words
}

/// Expands one word and splits it into fields. The result is `None` once the budget is exhausted.
fn expand_fields(
    cx: &mut Context,
    word: &RawWord,
    variant: usize,
    input: Option<&Word>,
) -> Option<Vec<Word>> {
    let mut fields: Vec<Word> = Vec::new();
    let mut continues_field = false;
    for part in word {
        if !cx.budget.spend(STEP_COST / 10) {
            return None;
        }
        let value = expand_part(cx, part, variant, input);
        cx.budget.spend(value.text.len());
        let splits = value.is_resolvable()
            && matches!(
                part,
                WordPart::Variable { splits: true, .. }
                    | WordPart::Substitution { splits: true, .. }
            );
        let texts =
            if splits { value.text.split_whitespace().collect() } else { vec![&*value.text] };
        if splits && value.text.starts_with(char::is_whitespace) {
            continues_field = false;
        }
        for (index, text) in texts.into_iter().enumerate() {
            let mut field = value.with_text(text);
            field.is_glob |= splits && text.contains(['*', '?']);
            match fields.last_mut() {
                Some(last) if continues_field && index == 0 => last.push(&field),
                _ => fields.push(field),
            }
            continues_field = true;
        }
        if splits && value.text.ends_with(char::is_whitespace) {
            continues_field = false;
        }
    }
    Some(fields)
}

fn expand_part(cx: &mut Context, part: &WordPart, variant: usize, input: Option<&Word>) -> Word {
    match part {
        WordPart::Unquoted(text) => {
            let is_range = text.starts_with('{') && text.contains("..");
            Word { is_glob: text.contains(['*', '?', '[']) || is_range, ..script_text(text) }
        }
        WordPart::Quoted(text) => script_text(text),
        WordPart::Variable { name, .. } => variable_value(cx, name, variant, input),
        WordPart::Substitution { step, .. } => substitute_command(cx, step, input),
        WordPart::ProcessSubstitution { step, has_input } => {
            let input = has_input.then(Word::unknown);
            let output =
                in_subshell(cx, |cx| cx.interpreter.analyse_step(cx, step, input.as_ref()));
            cx.written_files.add_pipe(output)
        }
        WordPart::Computed(inputs) => {
            let inputs = nested(cx, |cx| expand_joined(cx, inputs, variant, input));
            match inputs.origin {
                // `$_.FullName` or `${file%.txt}` of a listed name is as good as that name.
                WordOrigin::Listed if !inputs.text.contains("..") => up_to_first_marker(&inputs),
                WordOrigin::Environment => inputs,
                origin => Word::new(origin.max(WordOrigin::Unknown), COMPUTED_TEXT),
            }
        }
    }
}

fn substitute_command(cx: &mut Context, step: &ScriptStep, input: Option<&Word>) -> Word {
    let analyse = |cx: &mut Context| cx.interpreter.analyse_step(cx, step, input);
    // Only a POSIX shell runs a substitution in a subshell.
    let mut output = if cx.dialect == Dialect::Posix {
        in_subshell(cx, analyse)
    } else {
        in_branch(cx, analyse)
    };
    output.text.truncate(output.text.trim_end().len());
    if output.text.is_empty() && !output.is_literal() {
        output.text = COMPUTED_TEXT.to_owned();
    }
    output
}

/// A piece of a script's own text. `find -exec sh -c` and `xargs` can put listed names into it.
fn script_text(text: &str) -> Word {
    Word::new(
        if listing_markers::occur_in(text) { WordOrigin::Listed } else { WordOrigin::Literal },
        text,
    )
}

/// The word up to the end of the first listed name in it.
fn up_to_first_marker(word: &Word) -> Word {
    let first_marker = listing_markers::find_all(&word.text).next();
    let end =
        first_marker.and_then(|(marker, _)| Some(word.text.find(marker)? + marker.len_utf8()));
    word.with_text(&word.text[..end.unwrap_or(word.text.len())])
}
