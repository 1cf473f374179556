use super::buffer::{Buffer, SNIPPETS, difference};
use super::my_games::{MyGame, MyGames, Saving};
use super::remarks::{coloured, fault, remarks};
use super::*;
use crate::lang::rules::highlight::{Role, words};
use crate::link::Page;
use crate::pages::rules::Setup;
use crate::session::Stored;
use crate::session::testing::MemoryStore;

#[test]
fn a_word_is_coloured_by_where_it_stands_even_in_broken_text() {
    for (line, roles) in [
        ("if my wins >= 2d6: end turn # so", "KKnSCSKK#"),
        ("stop = pick([“a”, 1]); Ann wins", "nSCSSTS1SSSnK"),
        ("repeat times times: find = \"open", "KnKSnS"),
    ] {
        let letter = |role: Role| char::from(b"KC1T#nS"[role as usize]);
        assert_eq!(words(line).iter().map(|word| letter(word.role)).collect::<String>(), roles);
    }
}

#[test]
fn the_coloured_copy_is_the_text_with_the_mistake_marked() {
    let text = "# Né…\r\npot = 2 × d6\r\n\r\nfind pott ≥ 3\n";
    let lines = coloured(text, &remarks(text));
    let copy: Vec<String> =
        lines.iter().map(|line| line.iter().map(|it| it.text).collect()).collect();
    assert_eq!(copy.join("\n"), with_line_feeds(text));
    let marked = lines.iter().flatten().filter(|piece| piece.is_marked);
    assert_eq!(marked.map(|piece| piece.text).collect::<String>(), "pott");
}

#[test]
fn a_fault_in_play_has_its_place_and_its_game() {
    let text = "die = d6\nfind 1 / (die - 3)";
    let remark = fault(&Setup { text: text.to_owned(), values: Vec::new() }).unwrap();
    assert_eq!(&text[remark.span.unwrap()], "1 / (die - 3)");
    assert!(remark.message.ends_with("d6 gives 3 on line 1."), "{}", remark.message);
}

#[test]
fn keys_keep_the_indent_and_the_selection() {
    let check = |key: fn(&Buffer) -> Buffer, before, after| {
        assert_eq!(key(&Buffer::marked(before)), Buffer::marked(after));
    };
    check(Buffer::with_line_break, "a:\n\tif é: # b‹›", "a:\n\tif é: # b\n\t\t‹›");
    check(Buffer::with_line_break, "if a:‹› win", "if a:\n  ‹›win");
    check(Buffer::with_line_break, "  a # b:‹c›", "  a # b:\n  ‹›");
    check(Buffer::indented, "a‹b\nc\n›d", "  a‹b\n  c\n›d");
    check(Buffer::indented, "a\n‹›", "a\n  ‹›");
    check(Buffer::outdented, "  a\n ‹   b\n c›", "  a\n  ‹b\nc›");
    assert_eq!(difference("aéb", "aèb"), (1..3, "è"));
    assert_eq!(difference("aa", "a"), (1..2, ""));
}

#[test]
fn a_snippet_fits_where_it_goes() {
    let check = |label: &str, before, after| {
        let snippet = SNIPPETS.iter().find(|snippet| snippet.label == label).unwrap();
        let written = Buffer::marked(before).with_snippet(snippet);
        assert_eq!(written.text.trim_end(), Buffer::marked(after).text.trim_end());
        assert_eq!(written.selection, Buffer::marked(after).selection);
    };
    check("dice", "‹›", "die = ‹d6›\n");
    check("dice", "die = d4\nfind die‹›", "die = d4\ndie2 = ‹d6›\nfind die");
    check("if", "repeat:\n  x = d6‹›\nfind x", "repeat:\n  x = d6\n  if ‹x = 1›: stop\nfind x");
    check("if", "x = d6‹›", "x = d6\nif ‹x = 1›: end game");
    check("find", "x = d6‹›\ny = coin\n", "x = d6\ny = coin\nfind ‹x›\n");
    check("setting", "# A\nfind d6‹›", "# A\nlet n = ‹10›\nfind d6");
}

#[test]
fn every_snippet_is_valid_on_every_line() {
    let text =
        "# A\nx = 0\nrepeat 2 times:\n\tif d6 = 1: x = 1\n\telse: x += 2\n\n\tx += 1\nmaximise x\n";
    // No game may be won before `x` has a value.
    for (caret, _) in lines(text).skip(1) {
        for snippet in &SNIPPETS {
            let buffer = Buffer { text: text.to_owned(), selection: caret..caret };
            let written = buffer.with_snippet(snippet).text;
            assert_eq!(Rules::read(&written).err(), None, "{written}");
        }
    }
}

#[test]
fn a_changed_setting_lasts_until_its_line_is_edited() {
    let text = "let a = 1; let Games = 2\nfind a + games";
    for (edited, kept) in [
        ("let a = 1 # one\nlet games=2\nfind (", "a let.games"),
        ("let a = 12; let Games = 2\nfind a + games", "let.games"),
        ("let a = 1; let gams = 2\nfind a", "a"),
        ("", ""),
    ] {
        let mut draft = Draft::parse("#/rules?a=5&let.games=7").with(GAME, text);
        write(&mut draft, edited);
        let keys = further_keys(&draft, RulesSettings::KEYS).into_iter().map(|(key, _)| key);
        assert_eq!(keys.collect::<Vec<_>>().join(" "), kept);
        assert_eq!(text_in(&Draft::parse(&draft.link())), edited);
    }
}

#[test]
fn no_way_out_of_an_error_gives_up_the_text() {
    for link in ["game=find (", "game=find (&games=x", &format!("game={}", "x".repeat(70_000))] {
        let draft = Draft::parse(&format!("#/rules?{link}&"));
        assert_eq!(Page::of::<RulesSettings>().check(&draft).unwrap_err().fixes, []);
    }
}

fn listed(games: &MyGames) -> Vec<(Option<&str>, &str)> {
    games.0.iter().map(|game| (game.name.as_deref(), &*game.text)).collect()
}

#[test]
fn two_tabs_each_keep_what_they_typed() {
    let (store, mut one, mut other) =
        (MemoryStore::default(), MyGames::default(), MyGames::default());
    one.update(&store, |games| games.follow_edit("", "a"));
    other.update(&store, |games| games.follow_edit("a", "ab"));
    one.update(&store, |games| games.follow_edit("a", "ac"));
    assert_eq!(listed(&one), [(None, "ac"), (None, "ab")]);
    assert_eq!(one.left_behind("ac"), None);
    other.update(&store, |games| games.keep("C", "ac"));
    assert_eq!(other.left_behind("ac").map(MyGame::label).as_deref(), Some("ab"));
    assert_eq!(store.text("penney-arcade.my-games.v1"), "%02%01%01C%02ac%00%02ab");
}

#[test]
fn undoing_a_replacement_loses_neither_game() {
    let mut games = MyGames::default();
    games.keep("A", "a");
    let savings = [("A", "a"), ("A", "b"), ("B", "a"), ("B", "b")];
    assert_eq!(
        savings.map(|(name, text)| games.saving(name, text)),
        [Saving::Nothing, Saving::Replace, Saving::Rename, Saving::Add]
    );
    assert_eq!(games.keep("B", "a"), None);
    let replaced = games.keep("B", "b").unwrap();
    assert_eq!(listed(&games), [(Some("B"), "b")]);
    games.restore(replaced);
    assert_eq!(listed(&games), [(Some("B"), "a"), (None, "b")]);
}

#[test]
fn a_game_is_kept_with_the_values_of_its_fields() {
    let text = "let a = 5; let p = 50% from 0 to 1 by 5%\nlet b = 1\nfind chance(p) and a > b";
    let draft = Draft::parse("#/rules?a=-120&p=1/3&b=oops").with(GAME, text);
    let kept = text_with_settings(&draft);
    assert_eq!(kept, text.replace("a = 5", "a = -120").replace("50%", "1/3"));
    assert!(Rules::read(&kept).is_ok());
}
