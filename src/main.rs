//! The `goren` program.

fn main() {}
