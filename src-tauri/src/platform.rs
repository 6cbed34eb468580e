//! What has to be done or known about this system before a window can open.

use std::env;
use std::path::Path;

/// Joins the console that started the program, since a windowed program on Windows has none of its own.
pub fn attach_console() {
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "the standard library has no call for it")]
    // SAFETY: the call takes no pointers, and fails harmlessly when there is no console.
    unsafe {
        use windows::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        let _ = AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Turns WebKitGTK's DMA-BUF renderer off if there is no GPU, since it then only adds start-up time,
/// memory and CPU load. This must be called while the process has one thread.
#[expect(unsafe_code, reason = "WebKitGTK takes this choice only from the environment")]
pub fn choose_renderer() {
    const SWITCH: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    // WebDriver's screenshot command never returns without that renderer.
    let leave_alone =
        env::var_os(SWITCH).is_some() || env::var_os("TAURI_WEBVIEW_AUTOMATION").is_some();
    if cfg!(target_os = "linux") && !leave_alone && !Path::new("/dev/dri").exists() {
        // SAFETY: there is no other thread to read the environment meanwhile.
        unsafe { env::set_var(SWITCH, "1") };
    }
}
