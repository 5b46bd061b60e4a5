//! The pushturn program.

fn main() -> std::process::ExitCode {
    pushturn::run_program()
}
