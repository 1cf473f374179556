//! Readers for the kinds of value that several pages take. Each expects [`normalise`]d text.

mod choice;
mod dice;
mod guess;
mod list;
mod number;
mod pattern;
mod source;
mod spoken;
mod stake;
mod text;

pub(crate) use choice::choices;
pub use choice::{Choice, Switch};
pub use dice::check_dice as check_any_dice;
pub use dice::{
    VERSUS, check_dice, check_one_or_several, dice_items, dice_warning, in_dice_notation,
    names_a_die, offer_range, read_dice, side_by_side,
};
pub use guess::{Guess, read_guess};
pub use list::read_each;
pub use number::{is_digits, is_end_of_thousands, read_count, read_exact, read_result, read_whole};
pub use pattern::{
    Listing, PatternList, Respelling, RowEdit, choice_of_symbols, has_twins, read_flips, read_row,
    unused_pattern, write_patterns,
};
pub use source::{
    SOURCE, check_symbol_count, read_source, read_source_within, read_symbol_name, write_source,
};
pub use spoken::{
    CLOSERS, OPENERS, QUOTES, as_list, number_word, plainly, reworded, singulars, unwrapped,
};
pub use stake::{Stake, read_money, read_stake, stake_warning, write_amount, write_stake};
pub use text::{capitals, either, grouped, items, join_items, normalise};
