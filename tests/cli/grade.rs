use crate::Folder;

const RIGHT: &str = include_str!("../shaders/modern.glsl");

fn output(folder: &Folder, arguments: &str) -> (Option<i32>, String) {
    let output = folder.command(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_class_gives_a_table_that_lines_up_and_a_csv_without_formulas_and_no_file_stops_the_rest() {
    let folder = Folder::new();
    let files = [("=a,b.glsl", "void main( {"), ("b's (1).glsl", &RIGHT.replace(" / PI", "")), ("张三.glsl", RIGHT)];
    files.iter().for_each(|(name, text)| std::fs::write(folder.0.path().join(name), text).unwrap());
    let (status, table) = output(&folder, "grade .");
    let lines: Vec<_> = table.lines().collect();
    assert!(status == Some(1) && lines[1].contains("line 1") && lines[2].ends_with("missing-pi"), "{table}");
    assert!(lines[2].starts_with("b's (1).glsl  failed") && lines[3].starts_with("张三.glsl     passed"), "{table}");
    assert!(table.contains("1 of 3 students pass"), "{table}");
    assert_eq!(shlex::split(lines.last().unwrap()).unwrap(), ["bouncelab", "grade", "./b's (1).glsl"]);

    let (_, text) = output(&folder, "grade . --csv");
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    let cells: Vec<_> = rows.iter().map(|row| [&row[0], &row[1], &row[5]]).collect();
    assert!(text.starts_with("\u{feff}submission,passed,"));
    assert_eq!(
        cells,
        [["'=a,b.glsl", "false", ""], ["b's (1).glsl", "false", "missing-pi"], ["张三.glsl", "true", ""]]
    );
}

#[test]
fn a_suggested_command_runs_as_it_is_printed_with_the_uniforms_that_were_given() {
    let folder = Folder::new();
    let text = RIGHT.replace("float stride = 0.08, slab = 0.3;", "uniform float stride; float slab = 0.3;");
    std::fs::write(folder.0.path().join("$it's.glsl"), text).unwrap();
    assert_eq!(folder.json("grade $it's.glsl --json --uniform stride=0.08")["tasks"][1]["passed"], true);
    let (_, report) = output(&folder, "grade $it's.glsl --uniform stride=1");
    let words = shlex::split(report.lines().find(|line| line.contains("bouncelab trace")).unwrap()).unwrap();
    let trace = folder.json(&format!("{} --json", words[1..].join(" ")));
    assert!((trace["rays"][0]["steps"][0]["distance"].as_f64().unwrap() - 1.0).abs() < 0.01, "{trace}");
}

#[test]
fn a_student_whose_files_disagree_does_not_pass_and_the_row_says_why() {
    let folder = Folder::new();
    for (path, text) in [("dan/old", RIGHT), ("dan/new", "void main( {"), ("eve", RIGHT)] {
        std::fs::create_dir_all(folder.0.path().join(path)).unwrap();
        std::fs::write(folder.0.path().join(path).join("ssrFragment.glsl"), text).unwrap();
    }
    let (status, text) = output(&folder, "grade . --json");
    let rows: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!((status, &rows[0]["passed"], &rows[1]["passed"]), (Some(1), &false.into(), &true.into()));
    let note = rows[0]["notes"][0].as_str().unwrap();
    assert!(note.contains("disagree") && note.contains("dan/old/ssrFragment.glsl passes 3 of 3"), "{note}");
}
