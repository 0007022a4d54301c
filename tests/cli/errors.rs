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

#[test]
fn opengl_is_refused_with_advice() {
    let folder = Folder::new();
    let mut command = folder.command("doctor");
    command.env("WGPU_BACKEND", "gl");
    assert_fails(command, 1, &["OpenGL is not enough"]);
}

#[test]
fn a_slip_of_the_keyboard_is_named() {
    let folder = Folder::new();
    for (name, text, cause) in [
        ("a.toml", "[march]\nmethod = “linear”", "curly"),
        ("a.toml", "scene = \"room”", "curly"),
        ("a.toml", "[camera]\nposition = [2.6，2.0，2.9]", "full-width"),
        ("a.toml", "scene ＝ 'room'", "full-width"),
        ("a.toml", r#"scene = "C:\Users\me\hall.glb""#, "backslash"),
        ("a.toml", r#"scene = "models\table.glb""#, "backslash"),
        ("a.toml", "scene = '大厅，“一”.glb' 2", "unexpected"),
        ("a.FBX", "", "export it as glTF"),
    ] {
        std::fs::write(folder.0.path().join(name), text).unwrap();
        assert_fails(folder.command(&format!("info {name}")), 1, &[name, cause]);
    }
    std::fs::write(folder.0.path().join("a.md"), "# Title\n\n## One\n\nText.\n\n##Two\n").unwrap();
    // The claims are still checked and listed, so that all faults come at once.
    let checked = folder.command("lessons a.md --check").output().unwrap();
    assert!(
        !checked.status.success()
            && String::from_utf8_lossy(&checked.stderr).contains("a.md: line 7: this is not a heading")
    );
    assert!(folder.run("lessons a.md").contains("1 steps"));
}

#[test]
fn render_refuses_at_once_to_replace_what_it_must_not() {
    let folder = Folder::new();
    let path = |name: &str| folder.0.path().join(name);
    image::Rgb32FImage::from_pixel(8, 4, [1.0; 3].into()).save(path("sky.exr")).unwrap();
    std::fs::create_dir(path("folder.png")).unwrap();
    std::fs::write(path("kept.png"), "kept").unwrap();
    let mut permissions = path("kept.png").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path("kept.png"), permissions).unwrap();
    for (name, cause) in [("kept.png", "read-only"), ("folder.png", "folder"), ("./sky.exr", "drawn from this file")] {
        assert_fails(folder.command(&format!("render sky.exr --frames 1000000 -o {name}")), 1, &[name, cause]);
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 3);
    assert_eq!(std::fs::read(path("kept.png")).unwrap(), b"kept");
}

#[cfg(unix)]
#[test]
fn render_writes_through_a_link() {
    let folder = Folder::new();
    let link = folder.0.path().join("link.png");
    std::os::unix::fs::symlink("target.png", &link).unwrap();
    for width in [8, 9] {
        folder.run(&format!("render corner --view depth --size {width}x8 -o link.png"));
        assert!(link.is_symlink() && folder.picture("target.png").width() == width);
    }
}

#[test]
fn a_choice_that_another_rules_out_is_named() {
    let line = "render cornell -o a.png --size 8x8 --frames 1 --shader starter --set indirect.technique=rsm";
    let output = Folder::new().command(line).output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && notes.contains("note: indirect.technique: "), "{notes}");
    assert!(notes.contains("the lamps are dark"), "{notes}");
}
