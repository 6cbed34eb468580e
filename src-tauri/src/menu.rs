//! The native menu bar, drawn from the UI's table of actions. The UI asks for one on macOS only.

use sightline_protocol::{Event, Menu, MenuEntry, MenuRole};
use tauri::menu::{self, MenuEvent, MenuItem, PredefinedMenuItem, Submenu};
use tauri::{AppHandle, Manager, Wry};

use crate::focus;
use crate::pages::Pages;

pub fn set(app: &AppHandle, menus: &[Menu]) -> tauri::Result<()> {
    let bar = menu::Menu::new(app)?;
    for Menu { id, title, groups } in menus {
        // macOS adds its list of windows and its search box to the menus that have these ids.
        let id = match id.as_str() {
            "window" => menu::WINDOW_SUBMENU_ID,
            "help" => menu::HELP_SUBMENU_ID,
            other => other,
        };
        let submenu = Submenu::with_id(app, id, title, true)?;
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                submenu.append(&PredefinedMenuItem::separator(app)?)?;
            }
            for entry in group {
                match entry {
                    MenuEntry::Action { id, label, keys } => {
                        submenu.append(&MenuItem::with_id(app, id, label, true, keys.as_ref())?)
                    }
                    MenuEntry::System { role, label } => {
                        submenu.append(&system_item(app, *role, label)?)
                    }
                }?;
            }
        }
        bar.append(&submenu)?;
    }
    app.set_menu(bar).map(drop)
}

fn system_item(
    app: &AppHandle,
    role: MenuRole,
    label: &str,
) -> tauri::Result<PredefinedMenuItem<Wry>> {
    let make = match role {
        MenuRole::Services => PredefinedMenuItem::services,
        MenuRole::Hide => PredefinedMenuItem::hide,
        MenuRole::HideOthers => PredefinedMenuItem::hide_others,
        MenuRole::ShowAll => PredefinedMenuItem::show_all,
        MenuRole::Undo => PredefinedMenuItem::undo,
        MenuRole::Redo => PredefinedMenuItem::redo,
        MenuRole::Cut => PredefinedMenuItem::cut,
        MenuRole::Copy => PredefinedMenuItem::copy,
        MenuRole::Paste => PredefinedMenuItem::paste,
        MenuRole::SelectAll => PredefinedMenuItem::select_all,
        MenuRole::Minimize => PredefinedMenuItem::minimize,
        MenuRole::Maximize => PredefinedMenuItem::maximize,
        MenuRole::Fullscreen => PredefinedMenuItem::fullscreen,
    };
    make(app, Some(label))
}

/// Sends the chosen action to the window that has the focus.
pub fn handle_event(app: &AppHandle, event: MenuEvent) {
    let action = Event::Action { id: event.id.0 };
    app.state::<Pages>().emit(focus::focused_label(app), action);
}
