//! What the unit tests of several crates share.

use proptest::test_runner::{Config, RngSeed};

/// Makes a property test run the same cases every time, so that a failure is never a flake.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
