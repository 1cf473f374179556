//! Why a duel goes as it does: by counting, and with a picture where one is the proof.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::summary::target;
use super::{circle, grid};
use crate::games::duel::{AfterTie, Counted, Duel, Pairs, Round, steps};
use crate::present::dice::{describe_dice, number};
use crate::present::document::{Answer, Block, Span, Table, Text, player_name, text};

pub fn why(duel: &Duel) -> Vec<Block> {
    let counted = Counted::new(duel);
    match duel.players.len() {
        1 => vec![Block::Paragraph(alone(&counted))],
        2 => between_two(&counted),
        _ => among_several(&counted),
    }
}

fn alone(counted: &Counted) -> Text {
    const MOST_NAMED: usize = 3;
    let (dice, totals) = (&counted.duel.players[0], &counted.totals[0]);
    if dice.span() == 1 {
        return text!("It can come to nothing but {total}.", total = number(dice.lowest()));
    }
    let most = totals.possible().map(|(_, ways)| ways).max().cloned().unwrap_or_default();
    let likeliest = totals.possible().filter(|(_, ways)| **ways == most);
    let likeliest: Vec<Text> =
        likeliest.map(|(total, _)| Span::strong(&number(total)).into()).collect();
    let peak =
        (likeliest.len() <= MOST_NAMED && likeliest.len() < totals.possible().count()).then(|| {
            let totals = Text::list(likeliest, " or ");
            text!(
                "The likeliest total is {totals}, which {ways} of them give.",
                totals,
                ways = Answer::count(&most)
            )
        });
    let lead = text!(
        "This is {dice}. The mean is the average total of its {rolls} equally likely rolls.",
        dice = describe_dice(dice),
        rolls = Answer::count(counted.cumulative[0].rolls())
    );
    Text::sentences([lead, peak.into()])
}

/// The ways that each player wins, out of all.
fn counting(round: &Round, after_tie: AfterTie, what: &str) -> Text {
    if round.rolls.is_one() {
        return text!("Nothing here is left to chance.");
    }
    let share = |(player, wins)| {
        text!("{name} in {wins}", name = Span::player(player), wins = Answer::count(wins))
    };
    let shares = Text::list(round.wins.iter().enumerate().map(share).collect(), " and ");
    let tied = &round.rolls - round.decided();
    let remainder = (!tied.is_zero()).then(|| match after_tie {
        AfterTie::Draw => text!("That leaves {tied} tied.", tied = Answer::count(&tied)),
        AfterTie::Restart => text!(
            "That leaves {tied} tied and rolled again, so only the rest count.",
            tied = Answer::count(&tied)
        ),
    });
    let lead = text!(
        "Of the {all} equally likely {what}, the higher is {shares}.",
        all = Answer::count(&round.rolls),
        shares
    );
    Text::sentences([lead, remainder.into()])
}

fn between_two(counted: &Counted) -> Vec<Block> {
    let round = counted.everyone();
    let wins = &round.wins;
    let favourite = usize::from(wins[1] > wins[0]);
    let means = [favourite, 1 - favourite].map(|player| counted.totals[player].mean());
    let paradox = (wins[0] != wins[1] && means[0] <= means[1]).then(|| {
        let rival = Span::player(1 - favourite);
        let moral = "but a win by a little counts as much as a win by a lot";
        if means[0] == means[1] {
            text!("{rival} rolls as much on average, {moral}.", rival)
        } else {
            text!("{rival} rolls more on average, {moral}.", rival)
        }
    });
    let grid = grid::grid(counted.duel);
    let what = if grid.is_some() { "pairs of faces" } else { "ways for the dice to fall" };
    let lead = counting(&round, counted.duel.after_tie, what);
    let words = Block::Paragraph(Text::sentences([lead, paradox.into()]));
    let player = if target(counted.duel).is_some() { 0 } else { favourite };
    [words].into_iter().chain(grid.or_else(|| sum(counted, player, &wins[player]))).collect()
}

/// A player's ways to win, total by total, if the totals are few.
fn sum(counted: &Counted, player: usize, wins: &BigUint) -> Option<Block> {
    const MOST_ROWS: usize = 100;
    let (name, rival) = (player_name(player), player_name(1 - player));
    let row = |(total, ways): (i64, &BigUint)| {
        let below = counted.cumulative[1 - player].at_most(total - 1);
        let cells = [ways, below, &(ways * below)].map(|it| Text::from(Answer::count(it)));
        (!below.is_zero()).then(|| [number(total).into()].into_iter().chain(cells).collect())
    };
    let rows: Vec<Vec<Text>> =
        counted.totals[player].possible().filter_map(row).take(MOST_ROWS + 1).collect();
    let columns = ["Total", &format!("{name} rolls it"), &format!("{rival} rolls less"), "Product"];
    let lead = text!(
        "For each total, multiply {name}’s ways to roll it by {rival}’s ways to roll less. The \
         products add up to {all}.",
        all = Answer::count(wins)
    );
    (1..=MOST_ROWS).contains(&rows.len()).then(|| Block::Details {
        summary: "The count, total by total".to_owned(),
        blocks: vec![
            Block::Paragraph(lead),
            Block::Table(Table::new("The ways to win", &columns, rows)),
        ],
    })
}

fn among_several(counted: &Counted) -> Vec<Block> {
    let pairs = Pairs::of(counted);
    let Some(circle) = pairs.circle() else {
        let beats_all = |&player: &usize| {
            (0..pairs.players()).all(|it| it == player || pairs.beats(player, it))
        };
        let champion = (0..pairs.players())
            .find(beats_all)
            .map(|player| text!("{name} beats each of the others.", name = Span::player(player)));
        let lead = text!(
            "To win, a player must roll more than all the others at once. One against one, there is no circle."
        );
        let words = Block::Paragraph(Text::sentences([lead, champion.into()]));
        return [words].into_iter().chain(circle::chart(counted.duel, &pairs, &[])).collect();
    };
    let weakest =
        steps(&circle).map(|(player, rival)| pairs.odds(player, rival).wins.swap_remove(0)).min();
    let lead = text!(
        "A win by a little counts as much as a win by a lot, so “beats” is no ranking. \
         Whichever of the circle you pick, the one before it wins with chance {weakest} or more.",
        weakest = weakest.as_ref().map(Answer::chance)
    );
    let words = Text::sentences([lead, circle::rolled_again(counted.duel, &circle).into()]);
    [Block::Paragraph(words)]
        .into_iter()
        .chain(circle::chart(counted.duel, &pairs, &circle))
        .collect()
}
