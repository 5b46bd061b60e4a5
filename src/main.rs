//! The pushturn program.

fn main() {}
