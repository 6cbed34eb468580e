//! Picks the words of a command that a rule's selector names.

use crate::analysis::state::context::Context;
use crate::paths;
use crate::programs::arguments::ParsedArguments;
use crate::programs::effect::Selector;
use crate::word::{Word, WordOrigin};

/// `matched_operands` is how many operands the rule's pattern consumed. A selector counts operands
/// from there.
pub fn select_words(
    cx: &Context,
    selector: &Selector,
    arguments: &ParsedArguments<'_>,
    matched_operands: usize,
    input: Option<&Word>,
) -> Vec<Word> {
    let first = matched_operands;
    let end = arguments.operands().len();
    match selector {
        Selector::Operand(position) => {
            arguments.operand_words(first + position..first + position + 1)
        }
        Selector::OperandsFrom(position) => arguments.operand_words(first + position..end),
        Selector::LastMatched => arguments.operand_words(first.saturating_sub(1)..first),
        Selector::Last => arguments.operand_words(first.max(end.saturating_sub(1))..end),
        Selector::AllButLast => arguments.operand_words(first..end.saturating_sub(1)),
        Selector::WordsFrom(position) => {
            let words = arguments.words_from_operand(first + position);
            words.iter().skip_while(|word| word.text == "--").cloned().collect()
        }
        Selector::OptionValues(names) => {
            arguments.options(names).filter_map(|option| option.value.clone()).collect()
        }
        Selector::KeyedValues(key) => {
            let value = |word: &Word| Some(word.with_text(word.text.strip_prefix(key)?));
            arguments.words().iter().filter_map(value).collect()
        }
        Selector::Input => input.cloned().into_iter().collect(),
        Selector::PipedNames => input.map(|input| piped_names(cx, input)).unwrap_or_default(),
        Selector::Stems => {
            let stem = |word: &Word| Some(word.with_text(word.text.rsplit_once('.')?.0));
            arguments.operand_words(first..end).iter().filter_map(stem).collect()
        }
        Selector::LastSegments => {
            arguments.operand_words(first..end).iter().map(last_url_segment).collect()
        }
        Selector::CurrentFolder => vec![Word::literal(".")],
        // The root has slashes on Windows too, because git prints it that way.
        Selector::ProjectRoot => vec![Word::literal(paths::with_slashes(cx.project.root()))],
        Selector::FileContents(files) => {
            let contents = |file: &Word| match file.text.as_str() {
                "-" | "/dev/stdin" => input.cloned().unwrap_or_else(Word::unknown),
                _ => cx.written_files.presumed_contents(file),
            };
            select_words(cx, files, arguments, first, input).iter().map(contents).collect()
        }
    }
}

/// The listed names in the input, even after a program such as `ForEach-Object` has passed them on.
fn piped_names(cx: &Context, input: &Word) -> Vec<Word> {
    if input.origin == WordOrigin::Listed {
        return vec![input.clone()];
    }
    let listings = cx.listings.referenced_by(&input.text);
    listings.map(|listing| Word::new(WordOrigin::Listed, listing.placeholder())).collect()
}

fn last_url_segment(url: &Word) -> Word {
    let path = url.text.split(['?', '#']).next().unwrap_or_default();
    url.with_text(path.rsplit('/').next().unwrap_or_default())
}
