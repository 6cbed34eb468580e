//! The stored form of messages, and of what goes with them.

use sightline_model::{self as model, ProjectPath};

use super::convert::{Stored, stored_enum, stored_struct};

stored_struct! {
    StoredQueuedMessage for model::QueuedMessage {
        "id" => id: String,
        "message" => message: StoredMessage,
    }
}

stored_struct! {
    StoredMessage for model::Message {
        "text" => text: String,
        "chips" => chips: Vec<StoredChip>,
        "attachments" => attachments: Vec<StoredAttachment>,
        "sight" => sight: StoredViewCapture,
        #[serde(default = "desktop_device")]
        "device" => device: String,
    }
}

/// Returns the device of a message that was stored without one.
fn desktop_device() -> String {
    model::DeviceId::default().0
}

stored_enum! {
    StoredViewCapture for model::ViewCapture {
        "nothing" => Nothing,
        "eye-off" => EyeOff,
        "seen" => Seen(view: StoredView),
    }
}

stored_struct! {
    StoredView for model::View {
        "pairs" => pairs: Vec<StoredViewField>,
        "withheld" => withheld: Vec<String>,
    }
}

stored_struct! {
    StoredViewField for model::ViewField {
        "label" => label: String,
        "value" => value: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        "source" => source: Option<ProjectPath>,
    }
    unstored { process }
}

impl Stored for model::Chips {
    type Format = Vec<StoredChip>;

    fn to_stored(&self) -> Self::Format {
        self.as_slice().iter().map(Stored::to_stored).collect()
    }

    fn from_stored(stored: Self::Format) -> Self {
        stored.into_iter().map(model::Chip::from_stored).collect()
    }
}

stored_struct! {
    StoredChip for model::Chip {
        "path" => path: ProjectPath,
        "kind" => kind: StoredEntryKind,
        "pinned" => pinned: bool,
    }
}

stored_enum! {
    StoredEntryKind for model::EntryKind {
        "folder" => Folder,
        "file" => File,
    }
}

stored_struct! {
    StoredContextFile for model::ContextFile {
        "path" => path: String,
        "name" => name: String,
        #[serde(default)]
        "is_directory" => is_directory: bool,
    }
}

stored_struct! {
    StoredAttachment for model::Attachment {
        "id" => id: String,
        "name" => name: String,
        "kind" => kind: StoredAttachmentKind,
        "mime" => mime: String,
        "size" => size: u64,
    }
}

stored_enum! {
    StoredAttachmentKind for model::AttachmentKind {
        "image" => Image,
        "audio" => Audio,
        "text" => Text,
        "pdf" => Pdf,
        "binary" => Binary,
    }
}

stored_struct! {
    StoredComment for model::Comment {
        "path" => path: ProjectPath,
        "line" => line: u32,
        "removed" => removed: bool,
        "quote" => quote: String,
        "text" => text: String,
        #[serde(default)]
        "unfinished" => unfinished: bool,
    }
}
