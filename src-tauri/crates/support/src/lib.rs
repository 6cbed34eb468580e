//! Small helpers that every other crate may use. They know nothing of Sightline.

mod clock;
mod hash;
mod keychain;
mod task;
mod text;

pub use clock::{Stopwatch, now, within};
pub use hash::{hex, sha256_hex};
pub use keychain::Keychain;
pub use task::{blocking, locked};
pub use text::{describe_with_sources, replace_lone_surrogates};
