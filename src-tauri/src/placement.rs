//! A window's size and place, as it is remembered.
//!
//! Tauri's plugin for this makes a folder of its own outside the data folder.

use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Monitor, WebviewWindow};

/// This much of the title bar must be on a screen, to take hold of.
const GRIP: f64 = 80.0;

/// In logical pixels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Placement {
    pub size: (f64, f64),
    corner: Option<(f64, f64)>,
    pub maximized: bool,
}

impl Placement {
    pub fn first(width: f64) -> Self {
        Self { size: (width, 800.0), corner: None, maximized: false }
    }

    /// None if that screen has gone.
    pub fn corner(&self, app: &AppHandle) -> Option<(f64, f64)> {
        let (x, y) = self.corner?;
        let has_grip = |screen: &Monitor| {
            let scale = screen.scale_factor();
            let at = screen.position().to_logical::<f64>(scale);
            let size = screen.size().to_logical::<f64>(scale);
            (at.x - self.size.0 + GRIP..at.x + size.width - GRIP).contains(&x)
                && (at.y - GRIP / 8.0..at.y + size.height - GRIP).contains(&y)
        };
        app.available_monitors().ok()?.iter().any(has_grip).then_some((x, y))
    }

    /// A window that fills the screen keeps the size that it would go back to.
    pub fn following(self, window: &WebviewWindow) -> tauri::Result<Self> {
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

/// Tauri's own figure includes the shadow that GTK draws, by which a window would grow each start.
#[cfg(target_os = "linux")]
fn size_of(window: &WebviewWindow) -> tauri::Result<(f64, f64)> {
    let (width, height) = gtk::prelude::GtkWindowExt::size(&window.gtk_window()?);
    Ok((width.into(), height.into()))
}

#[cfg(not(target_os = "linux"))]
fn size_of(window: &WebviewWindow) -> tauri::Result<(f64, f64)> {
    Ok(window.inner_size()?.to_logical::<f64>(window.scale_factor()?).into())
}
