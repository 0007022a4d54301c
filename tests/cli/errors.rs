use std::process::Command;

use crate::Folder;

#[track_caller]
fn assert_fails(mut command: Command, status: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{message}");
    assert!(output.stdout.is_empty() && message.matches("error:").count() == 1, "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_failure_is_one_message_and_status_1() {
    let folder = Folder::new();
    assert_fails(folder.command("info gone.glb"), 1, &["gone.glb", "cannot open"]);
    assert_fails(folder.command("info rooom"), 1, &["rooom", "room, corner"]);
    assert_fails(folder.command("trace corner --size 20x10 --pixel 20,0"), 1, &["outside the 20x10 picture"]);
    assert_fails(folder.command("trace corner --pixel -1,0"), 1, &["outside"]);
    assert_fails(folder.command("render corner -o a.png --set camera.fow=3"), 1, &["camera.fow", "camera.fov"]);
    assert_fails(folder.command("render corner -o gone/a.png"), 1, &["gone/a.png"]);
}

#[test]
fn wrong_usage_is_status_2() {
    let folder = Folder::new();
    assert_fails(folder.command("render corner -o a.jpg"), 2, &[".png or .exr"]);
    assert_fails(folder.command("render corner -o a.png --view albedo,depth"), 2, &["{view}"]);
    assert_fails(folder.command("render corner -o a.png --view colour"), 2, &["final, albedo"]);
    assert_fails(folder.command("render corner -o a.png --size 0x9"), 2, &["1 to 8192"]);
}

#[test]
fn without_an_adapter_it_says_what_to_install_and_info_still_works() {
    let folder = Folder::new();
    let without_gpu = |line| {
        let mut command = folder.command(line);
        command.env("WGPU_BACKEND", "noop");
        command
    };
    assert_fails(without_gpu("render corner -o a.png"), 1, &["no usable GPU adapter", "mesa-vulkan-drivers"]);
    assert!(without_gpu("info corner").output().unwrap().status.success());
}
