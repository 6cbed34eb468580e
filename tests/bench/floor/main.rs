//! The floor of the benchmarks: an empty Tauri window with a focused text box, as large as ours.

use tauri::{WebviewUrl, WebviewWindowBuilder};

fn main() -> tauri::Result<()> {
    let app = tauri::Builder::default()
        .build(tauri::generate_context!("../tests/bench/floor/tauri.conf.json"))?;
    WebviewWindowBuilder::new(&app, "main", WebviewUrl::default())
        .title("Sightline")
        .inner_size(1280.0, 800.0)
        .build()?;
    app.run(|_, _| {});
    Ok(())
}
