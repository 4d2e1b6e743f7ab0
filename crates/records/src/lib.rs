//! Readers and writers for game records.
