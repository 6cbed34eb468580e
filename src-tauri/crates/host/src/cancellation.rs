//! Cancels one kind of job, such as a client's searches, as often as it is asked to.

use std::sync::Mutex;

use sightline_support::locked;
use tokio_util::sync::CancellationToken;

pub(crate) struct JobGroup {
    /// Once this token is cancelled, so is every job of the group, even one that starts later.
    lifetime: CancellationToken,
    current: Mutex<CancellationToken>,
}

impl JobGroup {
    pub fn new(lifetime: &CancellationToken) -> Self {
        Self { lifetime: lifetime.clone(), current: Mutex::new(lifetime.child_token()) }
    }

    /// The token for a job that runs beside the group's other jobs.
    pub fn token(&self) -> CancellationToken {
        locked(&self.current).clone()
    }

    /// Cancels the running jobs, and returns the token for the next one.
    pub fn restart(&self) -> CancellationToken {
        let next = self.lifetime.child_token();
        std::mem::replace(&mut *locked(&self.current), next.clone()).cancel();
        next
    }

    pub fn cancel(&self) {
        self.restart();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_spares_later_jobs_but_the_end_of_the_lifetime_does_not() {
        let lifetime = CancellationToken::new();
        let jobs = JobGroup::new(&lifetime);
        let first = jobs.token();
        let second = jobs.restart();
        assert!(first.is_cancelled() && !second.is_cancelled());

        lifetime.cancel();
        assert!(second.is_cancelled() && jobs.restart().is_cancelled());
    }
}
