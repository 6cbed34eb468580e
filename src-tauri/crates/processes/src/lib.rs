//! Keeps the list of what runs in the background of each project.
