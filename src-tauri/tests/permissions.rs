//! Checks who may call the app's commands, in the access rules that Tauri compiles into the app.

// The rules are the same everywhere. On Windows, a program that links Tauri starts only with the
// application manifest that Tauri's build gives to binaries and not to tests.
#![cfg(not(windows))]

use tauri::ipc::Origin;

#[test]
fn only_our_own_pages_in_our_own_windows_may_call_the_host() {
    let mut context: tauri::Context = tauri::generate_context!(test = true);
    let authority = context.runtime_authority_mut();
    let web_page = Origin::Remote { url: "https://example.com".parse().unwrap() };

    // A command of the app resolves to a permission only if the app has a manifest, and with a
    // manifest Tauri refuses every call that resolves to none.
    for command in ["call", "listen"] {
        let may_call = |window, webview, origin| {
            authority.resolve_access(command, window, webview, origin).is_some()
        };
        for window in ["main", "chats"] {
            assert!(may_call(window, window, &Origin::Local), "{command} in {window}");
            assert!(!may_call(window, window, &web_page), "{command} from the web in {window}");
            assert!(!may_call(window, "child", &Origin::Local), "{command} in a child of {window}");
        }
        assert!(!may_call("other", "other", &Origin::Local), "{command} in another window");
    }
}
