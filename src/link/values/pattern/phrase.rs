//! Patterns in words: `HH vs TH`, `a five then a six`, `four heads in a row`, `10 or more`.

use super::symbols::{
    choice_of_symbols, find_symbol, has_numbers, one_or_several, read_spelled, read_symbols,
};
use super::{Listing, too_long, write_patterns};
use crate::chance::{Source, SourceKind, Symbol};
use crate::link::values::{has_twins, is_digits, number_word, read_each, reworded, singulars};
use crate::link::{Diagnostic, Parsed, diagnose, quoted, refuse};
use crate::pattern::{Matches, Pattern};

// The one word that is kept for each idea.
const VERSUS: &str = "VS";
const OR: &str = "OR";
const AND: &str = "AND";
const THEN: &str = "THEN";
const RUN: &str = "CONSECUTIVE";
const UPWARDS: &str = "UPWARDS";
const DOWNWARDS: &str = "DOWNWARDS";

const SIGNS: [(&str, &str); 13] = [
    ("->", THEN),
    ("→", THEN),
    (">=", UPWARDS),
    ("≥", UPWARDS),
    ("+", UPWARDS),
    ("<=", DOWNWARDS),
    ("≤", DOWNWARDS),
    (">", ">"),
    ("<", "UNDER"),
    ("/", OR),
    ("|", OR),
    ("&", AND),
    ("*", "X"),
];

const SYNONYMS: &[(&str, &str)] = &[
    ("VS.", VERSUS),
    ("V", VERSUS),
    ("V.", VERSUS),
    ("VERSUS", VERSUS),
    ("AGAINST", VERSUS),
    ("BEFORE", VERSUS),
    ("BEATS", VERSUS),
    ("EITHER", ""),
    ("AND THEN", THEN),
    ("FOLLOWED BY", THEN),
    ("IN A ROW", RUN),
    ("IN SUCCESSION", RUN),
    ("CONSECUTIVELY", RUN),
    ("SUCCESSIVE", RUN),
    ("STRAIGHT", RUN),
    ("RUNNING", RUN),
    ("RUN OF", RUN),
    ("STREAK OF", RUN),
    ("STRING OF", RUN),
    ("TWICE", "2 TIMES"),
    ("OF A KIND", "ALIKE"),
    ("OF THE SAME", "ALIKE"),
    ("AT LEAST", UPWARDS),
    ("OR MORE", UPWARDS),
    ("OR HIGHER", UPWARDS),
    ("AT MOST", DOWNWARDS),
    ("OR LESS", DOWNWARDS),
    ("OR LOWER", DOWNWARDS),
    ("MORE THAN", "OVER"),
    ("GREATER THAN", "OVER"),
    ("ABOVE", "OVER"),
    ("LESS THAN", "UNDER"),
    ("BELOW", "UNDER"),
    ("THROUGH", "TO"),
];

const THROWS_OF_TWO_DICE: [(&str, &str); 4] =
    [("SNAKE EYES", "2"), ("BOXCARS", "12"), ("DOUBLE SIX", "12"), ("DOUBLE SIXES", "12")];

/// In capitals, with single spaces and none of the synonyms.
fn standard_words(text: &str, source: &Source) -> String {
    let mut text = text.strip_suffix('.').unwrap_or(text).to_ascii_uppercase();
    for (sign, word) in SIGNS {
        text = text.replace(sign, &format!(" {word} "));
    }
    if *source.kind() != SourceKind::Letters && !source.needs_separator() {
        text = text.replace("VS.", VERSUS).replace(VERSUS, " VS ");
    }
    if matches!(source.kind(), SourceKind::Dice(dice) if dice.to_string() == "2d6") {
        text = reworded(&text, &THROWS_OF_TWO_DICE);
    }
    let text = reworded(&text, SYNONYMS);
    match (text.strip_prefix("BETWEEN "), text.strip_prefix("> ")) {
        (Some(ends), _) if ends.contains(" AND ") => ends.replacen(AND, "TO", 1),
        (_, Some(bound)) => format!("OVER {bound}"),
        _ => reworded(&text, &[(">", VERSUS)]),
    }
}

/// Every word that can be part of a pattern's description, but for numbers and symbols.
pub fn vocabulary() -> impl Iterator<Item = &'static str> {
    const OTHERS: &str = "A AN THE X EVEN ODD BETWEEN DOUBLE TRIPLE";
    let phrases =
        SYNONYMS.iter().chain(&THROWS_OF_TWO_DICE).flat_map(|&(typed, standard)| [typed, standard]);
    phrases.chain([OTHERS]).flat_map(str::split_whitespace)
}

fn count_of(word: &str) -> Option<usize> {
    let digits = || word.parse().ok().filter(|_| is_digits(word));
    number_word(word).or_else(digits).filter(|&count| count > 0)
}

/// The symbol that `H`, `HEADS` or `SIX` names.
fn symbol_named(word: &str, source: &Source) -> Option<Symbol> {
    let spelled = || <[Symbol; 1]>::try_from(read_symbols(word, source).ok()?).ok();
    find_symbol(word, source)
        .or_else(|| source.find(&number_word(word)?.to_string()))
        .or_else(|| spelled().map(|[symbol]| symbol))
}

/// One item of a list, which may itself name several patterns.
pub fn read_phrase(text: &str, source: &Source, listing: Listing) -> Parsed<Vec<Pattern>> {
    let standard = standard_words(text, source);
    let words: Vec<&str> = standard.split(' ').collect();
    let follows_and = words[0] == AND;
    // The last item of `HH, HT or TT` begins with its joint.
    let words = words.strip_prefix(&[OR]).or(words.strip_prefix(&[AND])).unwrap_or(&words);
    let has = |word| words.contains(&word);
    let is_joint = |word: &&str| [VERSUS, OR, AND].contains(word);
    let pieces: Vec<String> = words.split(is_joint).map(|piece| piece.join(" ")).collect();
    let pieces: Vec<&str> = pieces.iter().map(|piece| without_name(piece, source)).collect();
    if pieces.contains(&"") {
        refuse!("In {}, a pattern is missing.", quoted(text));
    }
    let read = |in_order| read_each(&pieces, |piece| read_piece(piece, source, in_order));
    let together_or_apart = |patterns: &[Pattern]| {
        let groups: Vec<Vec<Symbol>> = patterns.iter().map(|pattern| pattern.to_vec()).collect();
        one_or_several(text, &groups, source)
    };
    let in_order = has(AND) && has(RUN);
    let patterns = match read(in_order) {
        Err(_)
            if has(AND)
                && !in_order
                && let Ok(runs) = read(true) =>
        {
            return Err(together_or_apart(&runs.concat()));
        }
        patterns => patterns?.concat(),
    };

    let offer = |warning: Diagnostic, patterns: &[Pattern]| {
        let list = write_patterns(patterns, source);
        warning.offer(&listing.in_words(&list), &list)
    };
    let has_single = patterns.iter().any(|pattern| pattern.len() == 1);
    let longest = patterns.iter().map(|pattern| pattern.len()).max().unwrap_or(0);
    // In `H/T/H`, the strokes hardly mean “or”.
    let repeats_a_symbol = longest == 1 && pieces.len() > 2 && has_twins(&pieces);
    match listing {
        _ if (has(AND) && has_single) || repeats_a_symbol => Err(together_or_apart(&patterns)),
        _ if has(OR) && has(RUN) && has_single && longest > 1 => {
            let run = |pattern: &Pattern| pattern.iter().copied().cycle().take(longest).collect();
            let unclear = diagnose!("In {}, is each of them in a row?", quoted(text));
            Err(offer(offer(unclear, &patterns.iter().map(run).collect::<Vec<_>>()), &patterns))
        }
        _ if has(OR) && has(THEN) && has_single && longest > 1 => {
            let unclear =
                offer(diagnose!("In {}, does “or” part whole patterns?", quoted(text)), &patterns);
            Err(each_choice(words, source)
                .into_iter()
                .fold(unclear, |unclear, all| offer(unclear, &all)))
        }
        Listing::Alternatives if has(VERSUS) || has(AND) || follows_and => {
            let any = diagnose!("This page asks whether any one pattern appears. Use “or”.");
            if follows_and {
                return Err(any.offer("Any one of them", &write_patterns(&patterns, source)));
            }
            Err(offer(any, &patterns))
        }
        Listing::Rivals if has(VERSUS) && (has(OR) || patterns.len() > pieces.len()) => Err(offer(
            diagnose!("Each player has just one pattern. Race them all, and add up their chances."),
            &patterns,
        )),
        _ => Ok(patterns),
    }
}

/// `5 or 6 then 6` as `56` and `66`, if those are few.
fn each_choice(words: &[&str], source: &Source) -> Option<Vec<Pattern>> {
    let mut patterns: Vec<Vec<Symbol>> = vec![Vec::new()];
    for step in words.split(|&word| word == THEN) {
        let choices =
            step.split(|&word| word == OR).map(|choice| read_part(choice, source, true).ok());
        let choices: Vec<Pattern> = choices.collect::<Option<_>>()?;
        if patterns.len() * choices.len() > Matches::CAPACITY {
            return None;
        }
        let longer = patterns
            .iter()
            .flat_map(|start| choices.iter().map(move |choice| [&start[..], &choice[..]].concat()));
        patterns = longer.collect();
    }
    Some(patterns.into_iter().map(Pattern::from_iter).collect())
}

/// Names are dropped, so one that the page gives to another place would swap the players.
pub fn check_seats(text: &str) -> Parsed<()> {
    let text = text.to_ascii_lowercase().replace(' ', "").replace('=', ":");
    let place = |names: [&str; 3]| names.iter().find_map(|name| text.find(name));
    let (first, second) =
        (place(["red:", "player1:", "first:"]), place(["blue:", "player2:", "second:"]));
    if second == Some(0) || first.is_some_and(|at| text[..at].contains(':')) {
        refuse!(
            "Names are dropped, which would swap these players. Give the first player’s pattern first."
        );
    }
    Ok(())
}

/// `Alice: HHT` or `A = HHT`, less the player's name.
fn without_name<'a>(piece: &'a str, source: &Source) -> &'a str {
    let is_name = |name: &str| {
        let name = name.trim();
        let is_word = match name.strip_prefix("PLAYER ") {
            Some(which) => which.chars().all(char::is_alphanumeric),
            None => name.chars().all(char::is_alphabetic) && !has_a_meaning(name, source),
        };
        is_word && read_symbols(name, source).is_err()
    };
    piece
        .split_once([':', '='])
        .filter(|(name, _)| is_name(name))
        .map_or(piece, |(_, rest)| rest.trim())
}

/// Whether a word says something of a pattern, as in `not: HH` or `sum = 5`, and so is no name.
fn has_a_meaning(word: &str, source: &Source) -> bool {
    const OTHERS: [&str; 10] =
        ["NO", "NOT", "NEVER", "WITHOUT", "EXCEPT", "COUNT", "MAX", "MIN", "LENGTH", "FLIPS"];
    let is_a_total = matches!(source.kind(), SourceKind::Dice(dice) if dice.count() > 1);
    matches!(word, "SUM" | "TOTAL") && !is_a_total
        || word.len() > 1 && vocabulary().chain(OTHERS).any(|known| known == word)
        || number_word(word).is_some()
}

fn read_piece(piece: &str, source: &Source, in_order: bool) -> Parsed<Vec<Pattern>> {
    let words: Vec<&str> = piece.split(' ').collect();
    if let Some(symbols) = range_of(&words, source) {
        if symbols.is_empty() {
            refuse!("Nothing in that range can come up. Use {}.", choice_of_symbols(source));
        }
        return Ok(symbols.into_iter().map(|symbol| Pattern::from_iter([symbol])).collect());
    }
    if !words.contains(&THEN) {
        return read_any_run(&words, source)
            .unwrap_or_else(|| Ok(vec![read_part(&words, source, in_order)?]));
    }
    let mut symbols = Vec::new();
    for part in words.split(|&word| word == THEN) {
        if part.is_empty() {
            refuse!("In {}, a symbol is missing.", quoted(piece));
        }
        let part = read_part(part, source, true).map_err(Diagnostic::without_fixes)?;
        symbols.extend_from_slice(&part);
    }
    Ok(vec![symbols.into_iter().collect()])
}

pub fn is_range(text: &str, source: &Source) -> bool {
    range_of(&standard_words(text, source).split(' ').collect::<Vec<_>>(), source).is_some()
}

/// `2 to 9`, `under 7` or `even`, for symbols that are numbers.
fn range_of(words: &[&str], source: &Source) -> Option<Vec<Symbol>> {
    let number = |word: &str| {
        word.parse::<i32>().ok().map(i64::from).or_else(|| number_word(word)?.try_into().ok())
    };
    let (range, parity) = match *words {
        [low, "TO", high] => (number(low)?..=number(high)?, None),
        [low, UPWARDS] | [UPWARDS, low] => (number(low)?..=i64::MAX, None),
        [high, DOWNWARDS] | [DOWNWARDS, high] => (i64::MIN..=number(high)?, None),
        ["OVER", low] => (number(low)? + 1..=i64::MAX, None),
        ["UNDER", high] => (i64::MIN..=number(high)? - 1, None),
        [parity @ ("EVEN" | "ODD")] => (i64::MIN..=i64::MAX, Some(i64::from(parity == "ODD"))),
        _ => return None,
    };
    let is_inside = |value: i64| {
        range.contains(&value) && parity.is_none_or(|rest| value.rem_euclid(2) == rest)
    };
    let symbols: Vec<Symbol> = source
        .symbols()
        .filter(|&symbol| source.name(symbol).parse().is_ok_and(is_inside))
        .collect();
    (has_numbers(source) || !symbols.is_empty()).then_some(symbols)
}

/// Symbols in order, or a run of one: `five six`, `four heads in a row`, `H x 4`. A count alone may
/// be a total, unless the part is known to be `in_order`.
fn read_part(words: &[&str], source: &Source, in_order: bool) -> Parsed<Pattern> {
    let (rest, is_marked) = without_fillers(words, source);
    let (phrase, shown) = (rest.join(" "), rest.join(" ").to_ascii_lowercase());
    if is_marked && rest.contains(&UPWARDS) {
        refuse!(
            "A run is of one symbol, and not of a range. List each pattern, as in 55, 56, 65, 66."
        );
    }
    if let [repeated @ .., count, "TIMES"] = &rest[..]
        && let (Some(count), true) = (count_of(count), is_marked)
        && let Ok(once) = read_in_order(repeated, source)
    {
        return repeat(&once, count, &phrase);
    }
    let (runs, is_product) = runs_in(&phrase, source);
    let mut readings: Vec<Pattern> = runs
        .iter()
        .map(|&(count, symbol)| repeat(&[symbol], count, &phrase))
        .collect::<Result<_, _>>()?;
    match (&readings[..], read_in_order(&rest, source)) {
        ([], Ok(spelled)) if is_marked && spelled.len() == 1 => {
            refuse!("Say how many, as in “3 {shown} in a row”.")
        }
        ([], spelled) => return spelled,
        (_, Ok(spelled)) if !is_marked && rest[0] != "ONE" => return Ok(spelled),
        (_, Ok(spelled)) => readings.push(spelled),
        ([run], Err(_)) if run.len() > 1 && !(is_marked || is_product || in_order) => {
            return Err(in_a_row_or_in_all(&shown, &source.spell(run)));
        }
        _ => {}
    }
    readings.dedup();
    if readings.len() == 1 {
        return Ok(readings.remove(0));
    }
    let unclear = diagnose!("{} reads two ways.", quoted(&shown));
    Err(readings.iter().fold(unclear, |unclear, reading| unclear.suggest(&source.spell(reading))))
}

fn in_a_row_or_in_all(shown: &str, runs: &str) -> Diagnostic {
    diagnose!("{} could be in a row, or in all. This page finds them in a row.", quoted(shown))
        .offer(&format!("{shown} in a row"), runs)
}

/// A run that names no symbol. `five alike in a row` is one of any, and `five in a row` may be.
fn read_any_run(words: &[&str], source: &Source) -> Option<Parsed<Vec<Pattern>>> {
    let (rest, is_marked) = without_fillers(words, source);
    let (&[count] | &[count, "ALIKE"]) = &rest[..] else { return None };
    let count = count_of(count).filter(|&count| count <= Pattern::LONGEST)?;
    let runs: Vec<Pattern> =
        source.symbols().map(|symbol| vec![symbol; count].into_iter().collect()).collect();
    let any = write_patterns(&runs, source);
    match (is_marked, rest.len() > 1) {
        (true, true) => Some(Ok(runs)),
        (false, true) => Some(Err(in_a_row_or_in_all(&format!("{count} alike"), &any))),
        (true, false) => {
            let unclear = diagnose!("Of which symbol are there {count} in a row?")
                .suggest(&source.spell(&runs[0]));
            Some(Err(unclear.offer(&format!("Any {count} alike"), &any)))
        }
        (false, false) => None,
    }
}

/// The words less any article and those that mark a run, and whether there were such marks.
fn without_fillers<'a>(words: &[&'a str], source: &Source) -> (Vec<&'a str>, bool) {
    let is_marked = words.contains(&RUN);
    let mut rest: Vec<&str> = words.iter().copied().filter(|&word| word != RUN).collect();
    // A longer run holds the shorter. But in “5 or more twice”, it is the symbol that may be higher.

    let bounds_the_count = match rest[..] {
        [.., "TIMES" | UPWARDS] => !has_numbers(source),
        [.., UPWARDS, name] => !has_numbers(source) || count_of(name).is_none(),
        _ => true,
    };
    if is_marked && bounds_the_count {
        rest.retain(|&word| word != UPWARDS);
    }
    if let ["A" | "AN" | "THE", next, ..] = rest[..]
        && (source.find(rest[0]).is_none() || is_marked && count_of(next).is_some())
    {
        rest.remove(0);
    }
    (rest, is_marked)
}

fn read_in_order(words: &[&str], source: &Source) -> Parsed<Pattern> {
    let in_digits = |word: &&str| match number_word(word) {
        Some(number) if source.find(&number.to_string()).is_some() => number.to_string(),
        _ => (*word).to_owned(),
    };
    read_spelled(&words.iter().map(in_digits).collect::<Vec<_>>().join(" "), source)
}

fn repeat(symbols: &[Symbol], count: usize, phrase: &str) -> Parsed<Pattern> {
    match symbols.len().saturating_mul(count) {
        length @ ..=Pattern::LONGEST => Ok(symbols.iter().copied().cycle().take(length).collect()),
        length => Err(too_long(phrase, length, Pattern::LONGEST)),
    }
}

/// Each way to read the phrase as a count and a symbol, and whether a sign multiplies them.
fn runs_in(phrase: &str, source: &Source) -> (Vec<(usize, Symbol)>, bool) {
    let run = |count: &str, name: &str| {
        let symbol = singulars(name.trim()).find_map(|name| symbol_named(name, source));
        count_of(count.trim()).zip(symbol)
    };
    let factors = phrase.rsplit_once('X').map(|(left, right)| [run(left, right), run(right, left)]);
    let products: Vec<_> = factors.into_iter().flatten().flatten().collect();
    if !products.is_empty() {
        return (products, true);
    }
    let run = match phrase.split(' ').collect::<Vec<_>>()[..] {
        ["DOUBLE", name] => run("2", name),
        ["TRIPLE", name] => run("3", name),
        [count, name] | [name, count, "TIMES"] => run(count, name),
        [glued] => glued.find(|mark: char| !mark.is_ascii_digit()).and_then(|digits| {
            let (count, name) = glued.split_at(digits);
            run(count, name).filter(|&(count, _)| count > 1)
        }),
        _ => None,
    };
    (run.into_iter().collect(), false)
}
