//! Every word and sign of the language. A released one must keep its meaning.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use crate::lang::ask::{Draw, Measure, Operator, Parity, Relation};

/// What a word or a sign means, however it is spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Flips,
    Draw(Draw),
    /// One draw or what it shows, as in `the highest roll`. Alone, it is the last.
    Noun,
    /// A measure that takes no test, and has no other word here.
    Measure(&'static Measure),
    Count,
    Run,
    Longest,
    /// How many of the draws were odd, or even.
    CountOf(Parity),
    NumberOf,

    Operator(Operator),
    Abs,
    If,
    Then,
    Else,

    Relation(Relation),
    Is,
    Parity(Parity),
    In,
    Between,
    To,
    Not,
    And,
    Or,

    /// A relation after its number, as in `3 or more`.
    Onwards(Relation),
    /// A relation before the things that it compares, as in `more heads than tails`.
    Comparative(Relation),
    Than,
    No,
    Of,
    InARow,
    InAll,
    Alike,
    OfAKind,
    EveryFace,
    Twice,
    Times,
    Repeat,
    All,
    Both,
    Either,
    LeadsBy,
    MultipleOf,
    /// The last two draws are so related.
    LastTwo(Relation),

    Open,
    Close,
    OpenSet,
    CloseSet,
    Comma,
    Lead(Lead),
    /// A word that adds nothing, such as `the`.
    Filler,
}

/// Words that open a phrase, and say what kind of phrase it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Chance,
    Mean,
    Until,
}

/// Each word with its spellings, parted by `|`. A link writes the first, and the longest that fits
/// is read.
const VOCABULARY: &[(Word, &str)] = &[
    (Word::Flips, "flips|rolls|draws|tosses|throws|picks|cards|balls|marbles|chips"),
    (Word::Draw(Draw::Last), "last"),
    (Word::Draw(Draw::Previous), "previous|one before"),
    (Word::Draw(Draw::First), "first"),
    (
        Word::Noun,
        "roll|flip|draw|toss|throw|pick|card|face|faces|side|sides|number|numbers|value|values|symbols|kinds|result|results|suits|colours|colors",
    ),
    (Word::Measure(&Measure::Total), "total|sum|running total|running sum"),
    (Word::Measure(&Measure::Highest), "highest|largest|biggest|maximum"),
    (Word::Measure(&Measure::Lowest), "lowest|smallest|minimum"),
    (Word::Measure(&Measure::Different), "different|distinct"),
    (Word::Measure(&Measure::Most), "most"),
    (Word::Measure(&Measure::Fewest), "fewest"),
    (Word::Count, "count"),
    (Word::Run, "run|streak"),
    (Word::Longest, "longest|longest run|longest streak"),
    (Word::CountOf(Parity::Odd), "odds|odd numbers|odd rolls"),
    (Word::CountOf(Parity::Even), "evens|even numbers|even rolls"),
    (Word::NumberOf, "number of|how many|count of"),
    (Word::Operator(Operator::Add), "+|plus"),
    (Word::Operator(Operator::Subtract), "-|minus"),
    (Word::Operator(Operator::Multiply), "*"),
    (Word::Operator(Operator::Divide), "/|divided by"),
    (Word::Operator(Operator::Modulo), "mod|modulo"),
    (Word::Operator(Operator::Min), "min"),
    (Word::Operator(Operator::Max), "max"),
    (Word::Abs, "abs"),
    (Word::If, "if"),
    (Word::Then, "then"),
    (Word::Else, "else|otherwise"),
    (Word::Relation(Relation::Equal), "=|==|exactly|equals|equal to|same as"),
    (Word::Relation(Relation::Unequal), "!=|≠|<>|is not|different from|differs from"),
    (Word::Relation(Relation::Less), "<|fewer than|less than|lower than|smaller than|under|below"),
    (Word::Relation(Relation::AtMost), "<=|≤|at most|no more than"),
    (
        Word::Relation(Relation::Greater),
        ">|more than|exceeds|greater than|higher than|larger than|over|above",
    ),
    (
        Word::Relation(Relation::AtLeast),
        ">=|≥|at least|at least as large as|reaches|no fewer than|no less than",
    ),
    (Word::Is, "is|are"),
    (Word::Parity(Parity::Odd), "odd"),
    (Word::Parity(Parity::Even), "even"),
    (Word::In, "in"),
    (Word::Between, "between"),
    (Word::To, "..|to"),
    (Word::Not, "not|never"),
    (Word::And, "and|&"),
    (Word::Or, "or"),
    (Word::Onwards(Relation::AtLeast), "or more|or higher"),
    (Word::Onwards(Relation::AtMost), "or fewer|or less|or lower"),
    (Word::Comparative(Relation::Greater), "more"),
    (Word::Comparative(Relation::Less), "fewer"),
    (Word::Than, "than"),
    (Word::No, "no"),
    (Word::Of, "of"),
    (Word::InARow, "in a row|consecutive|successive|in succession"),
    (Word::InAll, "in all|in total|altogether"),
    (Word::Alike, "alike|same|of the same"),
    (Word::OfAKind, "of a kind"),
    (
        Word::EveryFace,
        "every face|every side|every number|every symbol|every kind|every result|every letter|every digit|every suit|every colour|every color|each face|all the faces|\
         one of each|one of each colour|one of each color|one of each kind|one of each suit|one of each face",
    ),
    (Word::Twice, "twice"),
    (Word::Times, "times"),
    (Word::Repeat, "repeat|pair|matching pair|at least a pair|at least one pair"),
    (Word::All, "all"),
    (Word::Both, "both"),
    (Word::Either, "one side|either side"),
    (Word::LeadsBy, "leads by|lead by|is ahead by"),
    (Word::MultipleOf, "multiple of|divisible by"),
    (Word::LastTwo(Relation::Equal), "last two match|last two are the same|last two are equal"),
    (Word::LastTwo(Relation::Unequal), "last two differ|last two are different"),
    (Word::Open, "("),
    (Word::Close, ")"),
    (Word::OpenSet, "{"),
    (Word::CloseSet, "}"),
    (Word::Comma, ","),
    (Word::Lead(Lead::Chance), "chance that|chance of|probability that|probability of|whether"),
    (Word::Lead(Lead::Mean), "expected"),
    (Word::Lead(Lead::Until), "until"),
    (
        Word::Filler,
        "a|an|the|comes up|come up|has come up|have come up|appears|appear|i get|you get|we get|\
         is rolled|are rolled|is drawn|are drawn|is flipped|are flipped|rolled|drawn|flipped|occurs|has occurred|\
         their|getting|there is|there are",
    ),
];

/// The counts that have a word of their own on any source with these symbols.
pub const PLURALS: [(&str, &str); 8] = [
    ("heads", "H"),
    ("tails", "T"),
    ("ones", "1"),
    ("twos", "2"),
    ("threes", "3"),
    ("fours", "4"),
    ("fives", "5"),
    ("sixes", "6"),
];

/// Whether a measure can be taken only of symbols that are numbers.
pub fn needs_numbers(measure: &Measure) -> bool {
    match measure {
        Measure::Total | Measure::Highest | Measure::Lowest => true,
        Measure::Flips
        | Measure::Draw(_)
        | Measure::Different
        | Measure::Most
        | Measure::Fewest
        | Measure::Count(_)
        | Measure::Run(_)
        | Measure::Longest(_) => false,
    }
}

/// One way to write a word.
type Spelling = (Word, &'static str);

/// Every spelling of every word.
pub fn spellings() -> impl Iterator<Item = Spelling> {
    static ALL: LazyLock<Vec<Spelling>> = LazyLock::new(|| {
        let apart = |&(word, all): &Spelling| all.split('|').map(move |spelling| (word, spelling));
        VOCABULARY.iter().flat_map(apart).collect()
    });
    ALL.iter().copied()
}

/// The spellings that begin with this word or sign, in either case.
pub fn spellings_from(first: &str) -> &'static [Spelling] {
    static INDEX: LazyLock<HashMap<&str, Vec<Spelling>>> = LazyLock::new(|| {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (word, spelling) in spellings() {
            let first = spelling.split_once(' ').map_or(spelling, |(first, _)| first);
            index.entry(first).or_default().push((word, spelling));
        }
        index
    });
    INDEX.get(first.to_ascii_lowercase().as_str()).map_or(&[], Vec::as_slice)
}

/// How a link spells the word that `is_wanted`, which the vocabulary must have.
pub fn short_spelling(is_wanted: impl Fn(Word) -> bool) -> &'static str {
    spellings().find(|&(word, _)| is_wanted(word)).expect("every word has a spelling").1
}

/// Whether a pattern with this spelling needs quotation marks. `A` is an article only where it
/// cannot be a symbol.
pub fn is_reserved(spelled: &str) -> bool {
    static RESERVED: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let words = spellings().flat_map(|(_, spelling)| spelling.split(' '));
        words.chain(PLURALS.map(|(plural, _)| plural)).chain(["hundred"]).collect()
    });
    spelled.len() > 1 && RESERVED.contains(spelled.to_ascii_lowercase().as_str())
}
