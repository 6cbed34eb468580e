//! Writes frames to standard output, on a thread of its own so that a slow reader blocks no sender.

use std::io::{self, Write};
use std::sync::mpsc;

use sightline_protocol::HostFrame;
use tokio::sync::oneshot;

enum OutputJob {
    Write(Box<HostFrame>),
    /// Signal that everything before this job has been written.
    Confirm(oneshot::Sender<()>),
}

#[derive(Clone)]
pub(super) struct FrameWriter(mpsc::Sender<OutputJob>);

impl FrameWriter {
    pub fn spawn() -> Self {
        let (sender, jobs) = mpsc::channel();
        std::thread::spawn(move || {
            if let Err(error) = write_frames(jobs) {
                tracing::warn!(%error, "standard output takes no more frames");
            }
        });
        Self(sender)
    }

    /// Queues a frame. It is dropped if standard output has closed.
    pub fn send(&self, frame: HostFrame) {
        let _ = self.0.send(OutputJob::Write(Box::new(frame)));
    }

    /// Waits until the queued frames are written, or standard output has closed.
    pub async fn flush(&self) {
        let (sender, written) = oneshot::channel();
        let _ = self.0.send(OutputJob::Confirm(sender));
        let _ = written.await;
    }
}

fn write_frames(jobs: mpsc::Receiver<OutputJob>) -> io::Result<()> {
    for job in jobs {
        match job {
            OutputJob::Write(frame) => {
                let mut line = serde_json::to_vec(&frame)?;
                line.push(b'\n');
                io::stdout().write_all(&line)?;
            }
            OutputJob::Confirm(sender) => {
                let _ = sender.send(());
            }
        }
    }
    Ok(())
}
