//! The `cutcard` command.

fn main() -> std::process::ExitCode {
    cutcard::main()
}
