//! The console that Windows opens for a program that was started by a double click.

/// Closes it, unless a shell shares it. Says whether it did, after which nobody can read what is printed.
#[cfg(windows)]
pub fn close_if_own() -> bool {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list has room for two, and Rust's standard output ignores a console that has gone.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 }
}

#[cfg(not(windows))]
pub fn close_if_own() -> bool {
    false
}
