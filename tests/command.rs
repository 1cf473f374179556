//! The `penney` command, run as its users run it.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use serde_json::{Value, json};
use support::{answered_cases, named_answers, refused_cases};

struct Ran {
    status: i32,
    output: String,
    errors: String,
}

impl Ran {
    fn objects(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn start(arguments: &[&str], input: impl Into<Vec<u8>>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_penney"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.into());
    thread::spawn(move || pipe.write_all(&input));
    child
}

fn finish(child: Child) -> Ran {
    let ended = child.wait_with_output().unwrap();
    let [output, errors] = [ended.stdout, ended.stderr].map(|it| String::from_utf8(it).unwrap());
    Ran { status: ended.status.code().unwrap(), output, errors }
}

fn penney(arguments: &[&str]) -> Ran {
    finish(start(arguments, ""))
}

#[test]
fn every_case_has_its_answers_in_order() {
    let cases = answered_cases();
    let links: Vec<&str> = cases.iter().map(|row| row[0].as_str()).collect();
    let ran = finish(start(&["-"], links.join("\n")));
    assert_eq!((ran.status, ran.objects().len()), (0, cases.len()), "{}", ran.errors);
    for (row, object) in cases.iter().zip(ran.objects()) {
        assert_eq!(object.get("unsolved"), None, "{}", row[0]);
        for (name, value) in named_answers(&row[1]) {
            assert_eq!(object["answers"][name], value, "{}: {name}", row[0]);
        }
    }
}

#[test]
fn every_bad_link_gets_its_error_and_status_2() {
    for row in refused_cases() {
        let Ran { status, output, errors } = penney(&[&row[0]]);
        assert_eq!((status, &*output), (2, ""), "{}", row[0]);
        assert!(errors.contains(&row[1]), "{}: {errors}", row[0]);
    }
}

#[test]
fn an_address_a_fragment_and_keys_all_ask_the_same() {
    let expected = penney(&["#/race?players=HHH,THH&source=coin:0.6"]).output;
    assert!(expected.contains("\n\nTHH wins") && expected.contains("98/125"), "{expected}");
    for arguments in [
        &["https://example.org/arcade/#/race?players=HHH,THH&source=coin:0.6"][..],
        &["race?players=HHH,THH&source=coin:0.6"],
        &["Race", "players=hhh vs thh", "Source=60%"],
        &["#/race?source=coin:0.6", "players=HHH,THH"],
    ] {
        assert_eq!(penney(arguments).output, expected, "{arguments:?}");
    }
}

#[test]
fn a_mistake_is_named_with_its_fixes() {
    for (arguments, complaint) in [
        (&["race", "players=HXH"][..], "\n  Use HH: #/race?players=HH\n"),
        (&["ask", "until=every", "face"], "“face” is not a setting"),
        (&["race", "HHH", "THH"], "as in players=HHH,THH"),
        (&["race", "--players", "HHH,THH"], "a setting has no dashes"),
        (&["#/race", "#/duel"], "one link at a time"),
        (&["race players=HH"], "A link looks like"),
        (&["race", "Player=HH"], "“player” is no key of race. Did you mean “players”?"),
        (&["rase"], "Try race, table"),
        (&["https://example.org/#/"], "names no game"),
    ] {
        let Ran { status, errors, .. } = penney(arguments);
        assert!(status == 2 && errors.contains(complaint), "{arguments:?}: {errors}");
    }
    let skipped = penney(&["#/race?player=HH"]);
    assert!(skipped.status == 0 && skipped.errors.contains("Did you mean “players”?"));
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on_however_the_file_was_saved() {
    let text = "\u{FEFF}#/race?players=HH\r\n\r\n  \r\n#/race?players=HXH\r\n#/dice-nim";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.into(), wide] {
        let ran = finish(start(&["-"], input));
        assert!(ran.status == 2 && ran.errors.starts_with("penney: line 4: Patterns:"));
        let lines: Vec<Value> = ran.objects().iter().map(|it| it["line"].clone()).collect();
        assert_eq!(lines, [1, 4, 5]);
        let refused = &ran.objects()[1];
        assert!(refused["refused"].is_string() && refused["unsolved"] == refused["refused"]);
        assert_eq!(
            (&refused["link"], &refused["answers"]),
            (&json!("#/race?players=HXH"), &json!({}))
        );
    }
    assert!(
        finish(start(&["-", "--csv"], text)).output.contains("\n4,#/race?players=HXH,refused,")
    );
}

#[test]
fn csv_has_a_row_for_each_answer() {
    let ran = finish(start(&["-", "--csv"], "#/streak?patterns=HH,TT&flips=3"));
    let row = r##"1,"#/streak?patterns=HH,TT&flips=3",appears,'3/4,0.75"##;
    assert_eq!(ran.output, format!("line,link,name,value,decimal\n{row}\n"));
}

#[test]
fn csv_keeps_a_spreadsheet_from_changing_a_value() {
    for (link, cells) in [
        ("#/race?players=HHH,THH", ",tie,0,0\n"),
        ("#/race?players=10&source=1:1,0:1", ",reply,\"'01,11\",\n"),
        ("#/nim?heaps=1,200", ",heaps,\"'1,200\",\n"),
        ("#/ask?source=d6&flips=1&find=0-total", ",mean,'-7/2,-3.5\n"),
    ] {
        let csv = penney(&[link, "--csv"]).output;
        assert!(csv.contains(cells), "{csv}");
    }
}

#[test]
fn json_says_how_the_question_was_read() {
    let object = &penney(&["race", "players=hhh vs thh", "--json"]).objects()[0];
    assert_eq!(object["reading"], "HHH vs THH");
    let object = &penney(&["duel", "players=Axe: d12,2d6", "games=9", "--json"]).objects()[0];
    assert!(object["reading"].as_str().unwrap().ends_with("\nAxe (d12) against 2d6"));
    assert!(object["simulation"]["counts"]["Blue"].is_u64());
}

#[test]
fn a_figure_is_a_number_and_is_called_exact_only_if_it_is() {
    let table = &penney(&["table", "--json"]).objects()[0];
    let cell = json!({
        "Opening": "HHH", "Reply": "THH", "Reply wins": 0.875, "Reply wins exact": "7/8", "Best reply": "yes"
    });
    assert_eq!(table["data"]["cells"][4], cell);
    assert_eq!(table["decimals"], json!({ "opening-win": 0.333_333_333_333_333 }));
    let race = &penney(&["race", "players=HT,HH", "--data", "distribution"]).objects()[0];
    assert_eq!(race["data"]["distribution"][2], json!({ "Flip": 3, "HT": 0.125, "HH": 0.125 }));
    let csv = penney(&["table", "length=1", "source=0:1,1:1", "--csv", "--data", "cells"]).output;
    assert!(csv.starts_with("Opening,Reply,Reply wins,Reply wins exact,Best reply\n"), "{csv}");
    assert!(csv.contains("\n0,1,0.5,'1/2,yes\n"), "{csv}");
}

#[test]
fn data_that_nobody_asked_for_keeps_an_object_short() {
    let ran = penney(&["duel", "players=70d6,70d6", "--json"]);
    assert!(ran.output.len() < 500_000, "{}", ran.output.len());
    assert!(ran.objects()[0]["left_out"][0].as_str().unwrap().contains("Add --data"));
}

#[test]
fn data_that_is_left_out_or_unknown_is_named() {
    let batch = |words: &[&str]| finish(start(words, "#/nim")).objects().remove(0);
    assert!(batch(&["-"])["left_out"][0].as_str().unwrap().contains("--data all"));
    assert_eq!(batch(&["-", "--data", "all"])["data"]["moves"], json!([{ "Heap": 1, "Take": 2 }]));
    let Ran { status, output, errors } = penney(&["nim", "--csv", "--data", "cells"]);
    assert!(
        status == 2 && output.is_empty() && errors.contains("has moves and binary"),
        "{errors}"
    );
    assert_eq!(penney(&["-", "--csv", "--data", "cells"]).status, 2);
}

#[test]
fn a_margin_is_right_however_large_the_values() {
    let large = ["ask", "source=d6", "flips=1", "find=last+1000000000", "games=100000", "seed=1"];
    assert!(penney(&large).output.contains("within 0.0106 of it"));
}

#[test]
fn a_question_without_an_exact_answer_says_so_in_every_format() {
    for (link, reason) in [
        ("#/race?players=H^40,T^40&coins=own", "1,600 joint states"),
        ("#/ask?source=coin:0.75&until=heads>tails", "An exact answer would have to"),
        ("#/nim?mode=daily", "Name the day"),
    ] {
        let object = &penney(&[link, "--json"]).objects()[0];
        assert!(object["unsolved"].as_str().unwrap().contains(reason), "{object}");
        let csv = penney(&[link, "--csv"]).output;
        let first_row = csv.lines().nth(1).unwrap();
        assert!(first_row.contains(",unsolved,") && first_row.contains(reason), "{csv}");
        assert!(penney(&[link]).output.contains(reason), "{link}");
        assert!(object["unsolved"].as_str().unwrap().ends_with('.'), "{object}");
    }
}

/// `tests/browser/workers.spec.js` finds the same counts on the page.
#[test]
fn a_seed_gives_the_counts_that_the_page_gets() {
    let ran = penney(&["race", "players=THTH,HTHH", "games=2000000", "seed=7", "--json"]);
    let counts = json!({ "Red": 1_286_466, "Blue": 713_534 });
    assert_eq!(ran.objects()[0]["simulation"]["counts"], counts);
    assert_eq!(ran.errors, "");
}

#[test]
fn a_run_without_a_seed_gives_a_link_that_repeats_it() {
    let first = penney(&["ask", "games=500", "--json"]).objects();
    assert_eq!(penney(&[first[0]["link"].as_str().unwrap(), "--json"]).objects(), first);
}

#[test]
fn every_page_in_the_help_explains_itself_and_every_example_runs() {
    let help = penney(&["help"]).output;
    for page in
        section(&help, "Pages and their keys:").filter_map(|it| it.split_whitespace().next())
    {
        let link = match page {
            // The usual example is slow unoptimised.
            "rules" => "rules?example=piglet",
            "daily" => "daily?day=2027-01-31",
            _ => page,
        };
        let Ran { status, output, errors } = penney(&[link, "games=100", "--why"]);
        assert!(status == 0 && output.contains("\n## Why\n"), "{page}: {output}{errors}");
        assert_eq!(output.contains("## By simulation"), errors.is_empty(), "{page}: {errors}");
        let own = penney(&[page, "--help"]).output;
        let keys = section(&own, "Keys:").collect::<String>();
        assert!(keys.contains("[default: ") && section(&own, "Answers:").count() > 1, "{own}");
        let sets = section(&own, "Data sets,").filter(|line| !line.starts_with("   "));
        let sets: Vec<&str> = sets.flat_map(|line| line.trim().split(", ")).collect();
        for name in penney(&[link, "--json"]).objects()[0]["data"].as_object().unwrap().keys() {
            assert!(sets.contains(&name.trim_end_matches("-2")), "{page}: {name}");
        }
        run_examples(&own);
    }
    run_examples(&help);
}

/// The indented lines under a title.
fn section<'a>(help: &'a str, title: &str) -> impl Iterator<Item = &'a str> {
    help.split(title).nth(1).unwrap().lines().skip(1).take_while(|it| it.starts_with("  "))
}

fn run_examples(help: &str) {
    for example in section(help, "Examples:").filter(|it| !it.contains('<')) {
        let parts = example.split('\'').enumerate();
        let words =
            parts.flat_map(|(index, part)| part.split(move |it| it == ' ' && index % 2 == 0));
        let ran = penney(&words.filter(|word| !word.is_empty()).skip(1).collect::<Vec<_>>());
        assert_eq!((ran.status, &*ran.errors), (0, ""), "{example}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start(&["-"], "#/race\n".repeat(100_000));
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let Ran { status, errors, .. } = finish(child);
    assert_eq!((status, &*errors), (0, ""));
}

/// Runs the command on a file that holds these bytes.
fn penney_on_file(name: &str, bytes: &[u8], words: &[&str]) -> Ran {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, bytes).unwrap();
    penney(&[&[&*path], words].concat())
}

#[test]
fn a_file_of_rules_is_answered_in_every_format_with_its_settings() {
    let birthday = |format: &str| penney(&["examples/birthday.rules", "People=2", format]).output;
    let object: Value = serde_json::from_str(&birthday("--json")).unwrap();
    assert_eq!(object["answers"]["find-1"], "1/365");
    assert_eq!(penney(&[object["link"].as_str().unwrap(), "--json"]).objects(), [object]);
    assert!(birthday("--csv").contains("\n1,examples/birthday.rules people=2,find-1,'1/365,"));
    assert!(birthday("--why").contains("| 1/365 |"));
}

#[test]
fn rules_mean_the_same_however_their_file_was_saved() {
    let text = "# Café\nif d6 > 4:\n\twin\n";
    let expected = penney_on_file("plain.rules", text.as_bytes(), &[]).output;
    assert!(expected.starts_with("Café\n\nYou win one game in three\n"), "{expected}");
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into(), wide, text.replace('\n', "\r").into()] {
        assert_eq!(penney_on_file("saved.rules.txt", &bytes, &[]).output, expected);
    }
    assert_eq!(penney_on_file("latin.rules", b"# Caf\xE9\nfind d6", &[]).status, 0);
    let lost = penney_on_file("latin.rules", b"find \"\xE9\" = \"\xE8\"", &[]);
    assert!(lost.status == 2 && lost.errors.contains("Save the file as UTF-8"));
}

#[test]
fn bad_rules_are_shown_at_their_line_with_status_2() {
    for (file, complaint) in [
        ("empty-urn", ": The list is empty"),
        ("empty-urn", "The shortest game that gets there:\n    d3 gives 3 on line "),
        ("text", " |   if coin = heads: heads += 1\n      |             ^^^^^\n"),
        ("three-choosers", "three-choosers.rules, line "),
        ("missing", "There is no file"),
    ] {
        let path = format!("tests/cases/refused/{file}.rules");
        let Ran { status, output, errors } = penney(&[&path]);
        assert!(status == 2 && output.is_empty() && errors.contains(complaint), "{errors}");
    }
    let slip = penney(&["examples/pig.rules", "gaol=5"]);
    assert!(slip.status == 2 && slip.errors.contains("Use goal: examples/pig.rules goal=5\n"));
}

#[test]
fn rules_are_simulated_by_the_best_strategy() {
    let ran = penney(&["examples/piglet.rules", "games=7000", "seed=1", "--json"]);
    let wins = ran.objects()[0]["simulation"]["counts"]["Ann wins"].as_u64().unwrap();
    assert!(wins.abs_diff(4_000) < 150, "{wins}");
}
