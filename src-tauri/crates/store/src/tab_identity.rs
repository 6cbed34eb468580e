//! What makes two tabs the same one, and the key and the address that follow from it.

use sha2::{Digest, Sha256};
use sightline_model::{ThreadId, ThreadKind, ThreadSummary};
use sightline_support::sha256_hex;

/// The start of every tab's address. The `tabs` view of the database spells it too.
const ADDRESS_START: &str = "agent-chat://2/";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identity {
    pub project_hash: String,
    pub project_path: String,
    /// The provider and the thread's id, as `provider:threadId`.
    pub thread_identity: String,
    pub thread: ThreadId,
    pub subagent: Option<ThreadId>,
}

impl Identity {
    pub fn of(shown: &ThreadSummary) -> Self {
        let provider = match shown.place {
            ThreadKind::Shell => "shell",
            ThreadKind::Chat | ThreadKind::Terminal => shown.agent.as_deref().unwrap_or("default"),
        };
        let thread = shown.parent.as_ref().unwrap_or(&shown.id).clone();
        let project_path = String::from(shown.project.path.clone());
        Self {
            project_hash: sha256_hex(project_path.as_bytes())[..16].to_owned(),
            project_path,
            thread_identity: format!("{provider}:{}", thread.0),
            thread,
            subagent: shown.parent.is_some().then(|| shown.id.clone()),
        }
    }

    /// Returns the thread whose transcript the tab shows.
    pub fn shown(&self) -> &ThreadId {
        self.subagent.as_ref().unwrap_or(&self.thread)
    }

    /// Returns the tab's key. The parts are hashed as a JSON array, so that no two different sets
    /// of parts give the same text.
    pub fn key(&self) -> String {
        let parts = (&self.project_hash, &self.project_path, &self.thread_identity, &self.subagent);
        base_36(&Sha256::digest(serde_json::json!(parts).to_string()))
    }

    pub fn address(&self) -> String {
        format!("{ADDRESS_START}{}", self.key())
    }
}

/// Writes a big-endian number in base 36, by long division.
fn base_36(number: &[u8]) -> String {
    let mut rest = number.to_vec();
    let mut digits = Vec::new();
    while digits.is_empty() || rest.iter().any(|&byte| byte > 0) {
        let mut remainder = 0;
        for byte in &mut rest {
            let part = remainder << 8 | u32::from(*byte);
            *byte = (part / 36) as u8;
            remainder = part % 36;
        }
        digits.extend(char::from_digit(remainder, 36));
    }
    digits.into_iter().rev().collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    type Parts = (String, String, String, Option<String>);

    fn identity((project_hash, project_path, thread_identity, subagent): Parts) -> Identity {
        let thread = ThreadId(String::new());
        let subagent = subagent.map(ThreadId);
        Identity { project_hash, project_path, thread_identity, thread, subagent }
    }

    /// Stored tabs depend on the address. The expected key was computed independently of this code.
    #[test]
    fn the_address_never_changes() {
        let identity = identity(("c0ffee".into(), "/work/shop".into(), "claude:t1".into(), None));
        assert_eq!(
            identity.address(),
            "agent-chat://2/69ue6csxd6om29tem3h11a2a4xx6a4fo0qwjh9qeyt2f0de9jz"
        );
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn a_number_reads_back_from_base_36(number in prop_oneof![0..40_u128, any::<u128>()]) {
            let digits = base_36(&number.to_be_bytes());
            prop_assert_eq!(u128::from_str_radix(&digits, 36), Ok(number));
            prop_assert_eq!(digits.to_lowercase(), digits);
        }

        #[test]
        fn one_text_cut_in_different_places_gives_different_keys(
            text in "[a|:,\"\\\\]{6}",
            cuts in prop::array::uniform2(prop::array::uniform3(0..=6_usize)),
        ) {
            let [one, other] = cuts.map(|mut cuts| {
                cuts.sort_unstable();
                let [a, b, c] = cuts;
                identity((text[..a].into(), text[a..b].into(), text[b..c].into(), Some(text[c..].into())))
            });
            prop_assert_eq!(one.key() == other.key(), one == other);
        }
    }
}
