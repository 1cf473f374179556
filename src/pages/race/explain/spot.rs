use crate::games::race::{Ending, Flip};
use crate::pattern::Matches;

/// The name under which the state diagram lights up a position or an ending.
pub fn spot_name(flip: Flip) -> String {
    match flip {
        Flip::Continues(position) => {
            let lanes = (0..Matches::CAPACITY).map(|lane| position.lane(lane).index().to_string());
            lanes.collect::<Vec<_>>().join("-")
        }
        Flip::Ends(Ending::Win(player)) => format!("win-{player}"),
        Flip::Ends(Ending::Tie) => "tie".to_owned(),
    }
}

/// The name under which the chart of bias marks a chance of heads.
pub fn bias_spot_name(percent: u8) -> String {
    format!("heads-{percent}")
}
