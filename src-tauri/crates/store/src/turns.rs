//! The `turns` table: one row for each turn of a thread.
