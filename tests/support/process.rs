//! Tests that need a process to themselves.

use std::process::Command;

const CHILD: &str = "TWINSCAPE_TEST_CHILD";

pub fn is_child() -> bool {
    std::env::var_os(CHILD).is_some()
}

/// Runs the calling test again through `command`, which must start this program, and fails if that fails.
pub fn rerun(command: &mut Command) {
    let test = std::thread::current().name().unwrap().to_owned();
    let output = command.args([&test, "--exact", "--nocapture"]).env(CHILD, "1").output().unwrap();
    let said = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).concat();
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
}

/// Runs the calling test again in a process with no other test, and is true there.
pub fn has_own_process() -> bool {
    if !is_child() {
        rerun(&mut Command::new(std::env::current_exe().unwrap()));
    }
    is_child()
}
