//! The wait before a dangerous request can be allowed.

use std::time::Duration;

/// A dangerous request can be allowed only after its card has been on screen for this long.
pub const COUNTDOWN: Duration = Duration::from_secs(10);
