//! The reply to an agent's request, which is sent exactly once, whatever becomes of the request.

/// A reply that is sent when it is dropped. It starts out as the "cancelled" value of its request.
pub(crate) struct Reply<T> {
    unsent: Option<(T, Callback<T>)>,
}

type Callback<T> = Box<dyn FnOnce(T) + Send>;

impl<T> Reply<T> {
    pub fn new(unanswered: T, on_reply: impl FnOnce(T) + Send + 'static) -> Self {
        Self { unsent: Some((unanswered, Box::new(on_reply))) }
    }

    /// Replaces the value that will be sent.
    pub fn set(&mut self, value: T) {
        if let Some((current, _)) = &mut self.unsent {
            *current = value;
        }
    }
}

impl<T> Drop for Reply<T> {
    fn drop(&mut self) {
        if let Some((value, on_reply)) = self.unsent.take() {
            on_reply(value);
        }
    }
}
