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

#[test]
fn a_class_gets_points_feedback_and_reports_whose_links_open_the_ray_and_whose_names_stay_text() {
    let folder = Folder::new();
    let wrong = RIGHT.replace(" * (2.0 * PI)", "") + "// <script>alert(1)</script>";
    std::fs::create_dir(folder.0.path().join("class")).unwrap();
    for (name, text) in [("ada.glsl", RIGHT), ("b&'o.glsl", &wrong), ("index.glsl", "void main( {")] {
        std::fs::write(folder.0.path().join("class").join(name), text).unwrap();
    }
    let (status, _) =
        output(&folder, "grade class --points direct=10,march=2.5 --lang zh -o marks.csv --reports pages");
    let read = |name: &str| std::fs::read_to_string(folder.0.path().join(name)).unwrap();
    let rows: Vec<_> = csv::Reader::from_reader(read("marks.csv").as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((status, Vec::from_iter(rows.iter().map(|row| &row[10]))), (Some(1), vec!["13.5", "12.5", "0"]));
    assert!(rows[1][11].contains("请看第") && rows[2][11].contains("无法"), "{rows:?}");

    let index = read("pages/index.html");
    let names = index.split("href=\"").filter_map(|rest| rest.split('"').next()).filter(|name| name.ends_with("html"));
    let pages: Vec<_> = names
        .map(|name| read(&format!("pages/{}", name.replace("%2D", "-").replace("%2E", ".").replace("%5F", "_"))))
        .collect();
    assert_eq!(Vec::from_iter(pages.iter().map(|page| page.matches("data:image/jpeg").count())), [2, 2, 1]);
    assert!(pages[1].contains("b&amp;") && pages[1].contains("&lt;script&gt;") && !pages[1].contains("<script"));
    let link = pages[1].split("href=\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let grade: serde_json::Value = serde_json::from_str(&output(&folder, &format!("grade {link} --json")).1).unwrap();
    let pixel = &grade["tasks"][2]["findings"][0]["pixel"];
    let ray = &folder.json(&format!("trace {link} --pixel {},{} --json", pixel[0], pixel[1]))["rays"][0];
    // Without its 2π, the ray brings ρ/π · cos θ of its hit's light, and ρ is below 1.
    let share = ray["contribution"][0].as_f64().unwrap() / ray["radiance"][0].as_f64().unwrap();
    assert!(ray["outcome"] == "hit" && share > 0.0 && share < std::f64::consts::FRAC_1_PI, "{ray}");
}
