//! The readers of the kinds of value that several pages take. Each expects [`normalise`]d text, and
//! knows nothing of links.

mod choice;
mod day;
mod dice;
mod list;
mod number;
mod opponent;
pub(super) mod pattern;
mod source;
mod spoken;
mod stake;
mod text;

pub(crate) use choice::choices;
pub use choice::{Choice, Switch};
pub use day::{DAY, calendar_date, name_day, read_day, write_day};
pub use dice::{
    VERSUS, check_dice, check_one_or_several, dice_warning, die_with, in_dice_notation,
    is_for_rules, names_a_die, offer_range, read_bounded_dice, read_dice, side_by_side,
    split_comparison, split_name, with_extremes,
};
pub use list::{
    as_list, check_not_thousands, comma_list, dice_items, has_twins, is_end_of_thousands, items,
    join_items, read_each,
};
pub use number::{
    Guess, check_limit, is_digits, number_pair, read_count, read_exact, read_guess, read_result,
    read_signed, read_whole,
};
pub use opponent::{OPPONENT, Opponent};
pub use pattern::{
    Listing, choice_of_symbols, find_symbol, read_flips, read_row, spell_apart, unused_pattern,
    write_patterns,
};
pub use source::{SOURCE, read_source, read_source_within, read_symbol_name, write_source};
pub use spoken::{
    CLOSERS, OPENERS, QUOTES, is_among, is_slip_for, number_word, plainly, reworded, singulars,
    unwrapped,
};
pub use stake::{Stake, read_money, read_stake, stake_warning, write_amount, write_stake};
pub use text::{capitals, either, grouped, normalise, words_in};
