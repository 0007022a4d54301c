use crate::Folder;

#[test]
fn this_adapter_passes_every_test() {
    let report = Folder::new().json("doctor --json");
    let tests = report["tests"].as_array().unwrap();
    assert!(tests.len() >= 10 && !report["adapter"].as_str().unwrap().is_empty());
    for test in tests {
        let ratio = test["measured"].as_f64().unwrap() / test["expected"].as_f64().unwrap();
        assert!(test["passed"] == true && (ratio - 1.0).abs() < 0.1, "{test}");
    }
}
