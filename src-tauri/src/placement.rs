//! Remembers a window's size and position in the preferences file.
//!
//! Tauri's plugin for this isn't used, because it makes a folder of its own outside the data folder.

use serde::{Deserialize, Serialize};
use sightline_host::Device;
use tauri::{AppHandle, Monitor, WebviewWindow};

/// How many pixels of the title bar must be on a screen, so that the user can drag it.
const GRIP: f64 = 80.0;

/// A window's size and top left corner, in logical pixels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Placement {
    size: (f64, f64),
    corner: Option<(f64, f64)>,
    maximized: bool,
}

impl Placement {
    pub fn load(device: &Device, label: &str) -> Option<Self> {
        serde_json::from_value(device.extra(&key(label))?).ok()
    }

    /// Keeps the placement in memory. It changes all through a drag, so it reaches the disk only
    /// later.
    pub fn store(self, device: &Device, label: &str) {
        device.set_extra(key(label), serde_json::json!(self));
    }

    pub fn size(&self) -> (f64, f64) {
        self.size
    }

    pub fn is_maximized(&self) -> bool {
        self.maximized
    }

    /// The placement of a window that has never been opened.
    pub fn initial(width: f64) -> Self {
        Self { size: (width, 800.0), corner: None, maximized: false }
    }

    /// The remembered corner, or `None` if no screen shows that place any more.
    pub fn visible_corner(&self, app: &AppHandle) -> Option<(f64, f64)> {
        let (x, y) = self.corner?;
        let has_grip = |screen: &Monitor| {
            let scale = screen.scale_factor();
            let origin = screen.position().to_logical::<f64>(scale);
            let size = screen.size().to_logical::<f64>(scale);
            (origin.x - self.size.0 + GRIP..origin.x + size.width - GRIP).contains(&x)
                && (origin.y - GRIP / 8.0..origin.y + size.height - GRIP).contains(&y)
        };
        app.available_monitors().ok()?.iter().any(has_grip).then_some((x, y))
    }

    /// The window's current placement. One that fills the screen keeps the size that it would go back to.
    pub fn updated_from(self, window: &WebviewWindow) -> tauri::Result<Self> {
        if window.is_minimized()? || window.is_fullscreen()? {
            return Ok(self);
        }
        if window.is_maximized()? {
            return Ok(Self { maximized: true, ..self });
        }
        let scale = window.scale_factor()?;
        Ok(Self {
            size: size_of(window)?,
            corner: Some(window.outer_position()?.to_logical::<f64>(scale).into()),
            maximized: false,
        })
    }
}

fn key(label: &str) -> String {
    format!("{label}_placement")
}

/// The window's size. GTK is asked, because Tauri's figure includes the shadow, by which a window
/// would grow at each start.
#[cfg(target_os = "linux")]
fn size_of(window: &WebviewWindow) -> tauri::Result<(f64, f64)> {
    let (width, height) = gtk::prelude::GtkWindowExt::size(&window.gtk_window()?);
    Ok((width.into(), height.into()))
}

#[cfg(not(target_os = "linux"))]
fn size_of(window: &WebviewWindow) -> tauri::Result<(f64, f64)> {
    Ok(window.inner_size()?.to_logical::<f64>(window.scale_factor()?).into())
}
