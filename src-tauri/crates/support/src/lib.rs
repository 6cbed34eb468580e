//! Small helpers that every other crate may use. They know nothing of Sightline.

mod clock;
mod hash;
mod task;

pub use clock::{Stopwatch, now, within};
pub use hash::{hex, sha256_hex};
pub use task::{blocking, locked};
