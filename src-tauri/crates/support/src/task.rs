//! Keeps blocking work and locks from getting in the way of async code.

/// Runs work that may block, such as disk access, away from the async workers.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await {
        Ok(value) => value,
        Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
        // Only a runtime that is shutting down cancels the work, and it drops this task next.
        Err(_) => std::future::pending().await,
    }
}

/// Locks a mutex and ignores poisoning, because what Sightline's locks guard stays valid through a
/// panic.
pub fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
