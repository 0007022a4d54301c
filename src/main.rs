fn main() -> std::process::ExitCode {
    bouncelab::run()
}
