use std::fs;

use super::Rules;

/// The text of each file in `examples/`.
fn examples() -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir("examples").unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rules"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn every_example_is_read_with_no_warning() {
    for text in examples() {
        let rules = Rules::read(&text).unwrap_or_else(|mistake| panic!("{mistake:?}\n{text}"));
        assert_eq!(rules.warnings, [], "{text}");
        assert!(rules.title.is_some(), "{text}");
        assert_eq!(rules.lower(&rules.defaults()).unwrap().questions.len(), rules.questions.len());
    }
}
