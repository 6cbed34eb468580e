//! Makes inputs for the fuzz tests by damaging samples. A seed always leads to the same inputs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// The greatest length of an input, in bytes.
const MAX_INPUT_BYTES: usize = 4096;
/// How many inputs are kept as further samples, so that damage builds up.
const MAX_DERIVED: usize = 500;

pub struct Mutator {
    name: &'static str,
    seed: u64,
    state: u64,
    samples: Vec<Vec<u8>>,
    derived: Vec<Vec<u8>>,
    words: &'static [&'static str],
    made: usize,
    /// The time at which to stop. Without a deadline, `quota` inputs are made.
    deadline: Option<Instant>,
    quota: usize,
}

fn number_from_env(variable: &str) -> Option<u64> {
    std::env::var(variable).ok().map(|it| it.parse().expect(variable))
}

impl Mutator {
    /// Makes a mutator that also inserts `words`, which should be what the parser looks for.
    pub fn new(
        name: &'static str,
        quota: usize,
        samples: impl IntoIterator<Item = impl Into<Vec<u8>>>,
        words: &'static [&'static str],
    ) -> Self {
        let seed = number_from_env("SIGHTLINE_SEED").unwrap_or(1);
        let deadline = number_from_env("SIGHTLINE_FUZZ_SECONDS")
            .map(|it| Instant::now() + Duration::from_secs(it));
        let samples = samples.into_iter().map(Into::into).collect();
        let derived = Vec::new();
        Self { name, seed, state: seed, samples, derived, words, made: 0, deadline, quota }
    }

    /// Runs `check` on each input, and names the input if it panics.
    pub fn check(mut self, check: impl Fn(&str)) {
        while let Some(input) = self.next() {
            let input = String::from_utf8_lossy(&input);
            let outcome = catch_unwind(AssertUnwindSafe(|| check(&input)));
            assert!(outcome.is_ok(), "input {} of seed {}: {input:?}", self.made, self.seed);
        }
    }

    /// A pseudo-random number below `end`, by SplitMix64.
    fn random_below(&mut self, end: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % end as u64) as usize
    }

    fn sample(&mut self) -> Vec<u8> {
        let derived = !self.derived.is_empty() && self.random_below(2) == 0;
        let index =
            self.random_below(if derived { self.derived.len() } else { self.samples.len() });
        let pool = if derived { &self.derived } else { &self.samples };
        pool[index].clone()
    }

    fn random_span(&mut self, length: usize, max_length: usize) -> std::ops::Range<usize> {
        let start = self.random_below(length + 1);
        start..length.min(start + self.random_below(max_length + 1))
    }

    fn mutate(&mut self, input: &mut Vec<u8>) {
        let span = self.random_span(input.len(), 8);
        let word_index = self.random_below(self.words.len());
        let point = span.start..span.start;
        let word = self.words[word_index].as_bytes();
        let (place, new) = match self.random_below(8) {
            0 => (span, Vec::new()),
            1 => (span, vec![self.random_below(256) as u8]),
            2 => (point, input[span].repeat(1 << self.random_below(8))),
            3 => (point, word.repeat(1 << self.random_below(8))),
            4 => {
                let other = self.sample();
                (span, other[self.random_span(other.len(), 200)].to_vec())
            }
            5 => (span, word.to_vec()),
            _ => (point, word.to_vec()),
        };
        input.splice(place, new);
        input.truncate(MAX_INPUT_BYTES);
    }
}

impl Iterator for Mutator {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        if self.deadline.map_or(self.made >= self.quota, |it| Instant::now() >= it) {
            return None;
        }
        let mut input = self.sample();
        for _ in 0..=self.random_below(3) {
            self.mutate(&mut input);
        }
        if input.len() < 400 && self.random_below(4) == 0 {
            if self.derived.len() == MAX_DERIVED {
                let index = self.random_below(MAX_DERIVED);
                self.derived.swap_remove(index);
            }
            self.derived.push(input.clone());
        }
        self.made += 1;
        Some(input)
    }
}

impl Drop for Mutator {
    fn drop(&mut self) {
        println!("{}: {} inputs from seed {}", self.name, self.made, self.seed);
    }
}
