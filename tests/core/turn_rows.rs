//! The rows that record turns, and their backfill for stored threads.
