//! The `surefoot` command.

fn main() -> std::process::ExitCode {
    surefoot::cli::main()
}
