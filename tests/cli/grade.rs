use crate::Folder;

#[test]
fn a_folder_gives_one_table_and_a_bad_file_does_not_stop_the_rest() {
    let (folder, right) = (Folder::new(), include_str!("../shaders/modern.glsl"));
    for (name, text) in [("a.glsl", "void main( {"), ("b.glsl", &right.replace(" / PI", "")), ("c.glsl", right)] {
        std::fs::write(folder.0.path().join(name), text).unwrap();
    }
    let output = folder.command("grade .").output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert_eq!((output.status.code(), rows.len()), (Some(1), 3), "{table}");
    assert!(
        rows[0].contains("line 1") && rows[1].ends_with("missing-pi") && rows[2].matches("passed").count() == 3,
        "{table}"
    );
    assert_eq!(folder.json("grade c.glsl --json")["tasks"][1]["passed"], true);
}
