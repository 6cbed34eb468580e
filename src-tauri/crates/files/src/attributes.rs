//! Preserves what a file would lose, besides its mode, when a new one is renamed into its place.

use std::fs::File;
use std::path::Path;

/// Gives `new` the owner and the extended attributes of what is at `old`, as far as the file system
/// has them and the user may set them.
#[cfg(unix)]
pub fn preserve(new: &File, old: &Path) {
    use std::os::unix::fs::{MetadataExt, fchown};

    use rustix::fs::{XattrFlags, fsetxattr, getxattr, getxattr_query, listxattr};

    const MAX_NAME_LIST_BYTES: usize = 64 << 10;

    let Ok(metadata) = old.symlink_metadata() else {
        return;
    };
    // Anyone may choose among their groups, but only root may give a file away.
    let _ = fchown(new, None, Some(metadata.gid()));
    let _ = fchown(new, Some(metadata.uid()), None);
    if !metadata.is_file() {
        return;
    }
    let mut names = vec![0_u8; MAX_NAME_LIST_BYTES];
    let length = listxattr(old, &mut names[..]).unwrap_or(0);
    // The system takes a program's capabilities away whenever its bytes change.
    let is_kept = |name: &&[u8]| !name.is_empty() && *name != b"security.capability";
    for name in names[..length].split(|byte| *byte == 0).filter(is_kept) {
        let mut value = vec![0_u8; getxattr_query(old, name).unwrap_or(0)];
        if let Ok(length) = getxattr(old, name, &mut value[..]) {
            let _ = fsetxattr(new, name, &value[..length], XattrFlags::empty());
        }
    }
}

/// Does nothing, because on Windows a new file inherits its folder's rights.
#[cfg(windows)]
pub fn preserve(_new: &File, _old: &Path) {}
