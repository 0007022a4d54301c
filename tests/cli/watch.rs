use crate::Folder;

const SHADER: &str = "void main() {\n  float x = 0.5;\n  x *= 3.0;\n  gl_FragColor = vec4(x / (x - 1.5));\n}";

#[test]
fn trace_gives_a_variables_values_and_the_first_nan_and_refuses_a_name_that_is_not_there() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("mine.glsl"), SHADER).unwrap();
    let trace = "trace room --size 32x18 --pixel 16,12 --shader mine.glsl";
    let told = folder.json(&format!("{trace} --watch x --json"));
    let due = serde_json::json!([{"name": "x", "line": 2, "value": [0.5]}, {"name": "x", "line": 3, "value": [1.5]}]);
    assert!(told["watch"] == due && told["first_nan"]["line"] == 4 && told["watch_cut_short"] == false, "{told}");
    assert!(folder.run(trace).contains("First difference, on line 4"));

    let refusal = folder.command(&format!("{trace} --watch y")).output().unwrap();
    assert!(!refusal.status.success() && String::from_utf8_lossy(&refusal.stderr).contains("It sets gl_FragColor, x"));
}
