//! Any text is read or refused, with its spans in bounds. Spelling does not change a game.

use std::thread;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{examples, read, rows};
use crate::lang::fault::Span;
use crate::lang::program::Program;
use crate::lang::reduce::reduce;
use crate::lang::rules::Rules;
use crate::lang::script::{Expr, Script, rewrite};
use crate::link::Diagnostic;
use crate::testing::{run_with_floor, seeded};

const WORDS: &str = "\n|\n |\n\t|\r\n| |:|;|,|(|)|[|]|{|}|\"|'|'s |“|#|=|+=|==|!|!=|<|≥|-|+|*|/|^|%|.|..|…|0|1|6|\
    0.5|99999999999999999999999|d|d6|2d6|d6!|4d6kh3|d{0,1}|d(|x|xs|é|İ|\u{200B}|３|\"H\"|[]|Ann|if |then |\
    else|and |or |not |in |is |odd|of |for |from |to |where |my |their |true|coin|roll |flip |draw |\
    let |add |remove |repeat|times|until |while |stop|end turn|end game|players |take turns|each has |\
    win|lose|wins|choose |given |find |maximise |has |ends with |heads|cards|size(|count(|pick(|```";

fn word() -> impl Strategy<Value = &'static str> {
    select(WORDS.split('|').collect::<Vec<_>>())
}

/// Reads and lowers a text, and says whether it was a game.
fn survives(text: &str) -> bool {
    let check = |diagnostic: &Diagnostic| {
        assert!(text.get(diagnostic.span.clone().unwrap()).is_some(), "{diagnostic:?}");
        assert!(diagnostic.render(text).contains('^'));
        assert!(diagnostic.fixes.iter().all(|fix| fix.text != text), "{diagnostic:?}");
    };
    if let Ok(rules) = Rules::parse(text) {
        let script = rules.lower(&rules.defaults()).unwrap();
        let of_exprs = script.exprs().flat_map(Expr::walk).map(|expr| expr.span);
        for span in script.statements().map(|statement| statement.span).chain(of_exprs) {
            assert!(text.get(span.range()).is_some(), "{span:?}");
        }
    }
    let read = Rules::read(text);
    read.as_ref().map_or_else(check, |rules| rules.warnings.iter().for_each(check));
    read.is_ok()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_soup_of_tokens_is_read_or_refused(words in vec(word(), 0..10)) {
        survives(&words.concat());
    }
}

#[test]
fn a_game_with_words_changed_is_read_or_refused() {
    let tables =
        [include_str!("meanings.tsv"), include_str!("warnings.tsv"), include_str!("errors.tsv")];
    let games: Vec<String> =
        tables.into_iter().flat_map(rows).map(|row| row[0].clone()).chain(examples()).collect();
    let edits = vec((any::<Index>(), 0..3, word(), any::<Index>()), 1..3);
    run_with_floor(600, 15, &(select(games), edits), |(game, edits)| {
        let mut parts: Vec<&str> = game.split_inclusive([' ', '\n', '(', '[']).collect();
        for (place, edit, word, other) in edits {
            let place = place.index(parts.len());
            match edit {
                0 => parts[place] = word,
                1 => parts.insert(place, word),
                _ => parts[place] = *other.get(&parts),
            }
        }
        Ok(survives(&parts.concat()))
    });
}

/// The page has a stack of 1 MB. Frames that are not optimised are many times as large.
#[test]
fn deep_and_long_text_fits_a_small_stack() {
    let nested = |open: &str, close: &str, depth| {
        format!("x = [1]\nfind {}1{}", open.repeat(depth), close.repeat(depth))
    };
    let ladder = |rungs| format!("x = d6\nif x = 0: win\n{}", "else if x = 1: win\n".repeat(rungs));
    let blocks = |depth: usize| {
        let headings: Vec<String> =
            (0..depth).map(|level| " ".repeat(level) + "repeat 1 times:\n").collect();
        format!("{}{}x = {}d6\nfind 1", headings.concat(), " ".repeat(depth), "-".repeat(60))
    };
    let is_compiled = |text: &str| {
        Program::new(reduce(meaning(text)));
        survives(text)
    };
    let check = move || {
        for (open, close) in [
            ("(", ")"),
            ("- ", ""),
            ("1^", ""),
            ("1-", ""),
            ("abs(", ")"),
            ("x[", "]"),
            ("d(", ")"),
            ("if true then 1 else ", ""),
        ] {
            assert!(is_compiled(&nested(open, close, 60)), "{open}");
            assert!(!survives(&nested(open, close, 200)), "{open}");
        }
        assert!(survives(&nested("1+", "", 300)));
        assert!(!survives(&nested("1<", "", 100)));
        assert!(is_compiled(&ladder(60)) && !survives(&ladder(70)));
        assert!(is_compiled(&blocks(64)) && !survives(&blocks(65)));
        assert!(!survives(&format!("find 1 #{}", "é".repeat(Rules::LONGEST / 2))));
    };
    let stack = if cfg!(debug_assertions) { 3 << 20 } else { 400 << 10 };
    thread::Builder::new().stack_size(stack).spawn(check).unwrap().join().unwrap();
}

/// What a text is lowered to, without what depends on its spelling.
fn meaning(text: &str) -> Script {
    let rules = read(text);
    let mut script = rules.lower(&rules.defaults()).unwrap();
    script.names.fill(String::new());
    rewrite(&mut script.body, &mut |statement| vec![statement.action.at(Span::default())]);
    script
}

const RESPELLINGS: [fn(&str) -> String; 10] = [
    |text| text.replace("size(", "len(").replace("maximise", "maximize").replace("else if", "elif"),
    |text| text.replace(": stop\n", ": break\n").replace(":\n", "\n"),
    |text| text.replace(">=", "≥").replace("<=", "≤").replace("!=", "≠").replace(" * ", " × "),
    |text| text.replace("..", "…").replace(" - ", " – ").replace('\'', "’"),
    |text| {
        let case = |(place, part): (usize, &str)| {
            if place % 2 == 0 { part.to_uppercase() } else { part.to_owned() }
        };
        text.split('"').enumerate().map(case).collect::<Vec<_>>().join("\"")
    },
    |text| text.replace(" \"", " “").replace('"', "”"),
    |text| text.replace("  ", "\t"),
    |text| text.lines().flat_map(|line| ["\u{A0}  ", line, " \n"]).collect(),
    |text| format!("\u{FEFF}```rules\n{text}\n```\n"),
    |text| text.replace('\n', "\r\n"),
];

#[test]
fn respelling_a_game_does_not_change_it() {
    run_with_floor(100, 90, &(select(examples()), any::<[bool; 10]>()), |(game, chosen)| {
        let chosen = RESPELLINGS.iter().zip(chosen).filter(|(_, is_chosen)| *is_chosen);
        let respelt = chosen.fold(game.clone(), |text, (respell, _)| respell(&text));
        prop_assert_eq!(meaning(&respelt), meaning(&game));
        Ok(respelt != game)
    });
}
