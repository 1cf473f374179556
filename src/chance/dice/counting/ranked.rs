//! The sum of the dice that are kept, counted without going through their rolls.

use std::collections::BTreeMap;
use std::mem;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::chance::dice::totals::{Face, Totals, tally, weight};
use crate::chance::dice::{End, Keep, Ranks};

/// Like dice, among others that they are ranked with.
pub struct Kind {
    faces: Vec<Face>,
    count: u32,
    /// If given, there are not `count` of these dice, but as many as come up before `count` others
    /// have. Those have this weight.
    stops: Option<BigUint>,
}

impl Kind {
    pub fn exactly(count: u32, faces: Vec<Face>) -> Self {
        Self { faces, count, stops: None }
    }

    /// The dice that explode, in so many chains that each end on one of the `last` faces.
    pub fn exploding(count: u32, faces: Vec<Face>, last: &[Face]) -> Self {
        Self { faces, count, stops: Some(weight(last)) }
    }
}

/// A kind of dice, as a sweep goes through its faces.
///
/// Where the faces that are left weigh `u`, the `n` dice that are left can fall in `uⁿ` ways. Chains
/// of exploding dice have `(all − u)⁻ⁿ` instead, so the binomial theorem splits a face off either.
struct Sweep<'a> {
    kind: &'a Kind,
    unswept: BigUint,
    /// For chains: the weight of all faces, and a multiple of all that the sweep leaves of that.
    chains: Option<(BigUint, BigUint)>,
    depth: u32,
}

impl<'a> Sweep<'a> {
    fn new(kind: &'a Kind, from: End, depth: u32) -> Self {
        let mut faces: Vec<&Face> = kind.faces.iter().collect();
        if from == End::Highest {
            faces.reverse();
        }
        let chains = kind.stops.as_ref().map(|stops| {
            faces.iter().fold((stops.clone(), stops.clone()), |(all, multiple), (_, ways)| {
                (&all + ways, multiple.lcm(&(&all + ways)))
            })
        });
        Self { kind, unswept: weight(&kind.faces), chains, depth }
    }

    /// The ways for the rest to fall, when so many dice have been placed.
    fn ways(&self, placed: u32) -> BigUint {
        let Some((all, multiple)) = &self.chains else {
            return self.unswept.pow(self.left(placed));
        };
        (multiple / (all - &self.unswept)).pow(self.left(placed))
            * multiple.pow(self.depth - placed)
    }

    /// How many dice, or how many places in the chains, may still take a face.
    fn left(&self, placed: u32) -> u32 {
        if self.chains.is_some() { self.kind.count + placed } else { self.kind.count - placed }
    }
}

/// The sum of the `worth` of each die that is taken.
///
/// This sweeps through the faces from one end, and chooses how many dice of a kind show each. A state
/// is how many of each kind have been placed, and it is finished as soon as enough are taken.
pub fn sum_of_ranks(kinds: &[Kind], ranks: Ranks, worth: &dyn Fn(i64) -> Totals) -> Totals {
    let depth = ranks.skip + ranks.take;
    let mut faces: Vec<(&Face, usize)> = (0..)
        .zip(kinds)
        .flat_map(|(place, kind)| kind.faces.iter().map(move |face| (face, place)))
        .collect();
    faces.sort_by_key(|((face, _), _)| if ranks.from == End::Highest { -face } else { *face });
    let mut worths: Vec<Totals> = faces.iter().map(|((face, _), _)| worth(*face)).collect();
    let rolls_of_a_worth = Totals::equalise(&mut worths);
    let mut sweeps: Vec<Sweep> =
        kinds.iter().map(|kind| Sweep::new(kind, ranks.from, depth)).collect();
    let mut states = BTreeMap::from([(vec![0; kinds.len()], Totals::zero())]);
    let mut finished = Totals::default();
    let table = |sweep: &Sweep| -> Vec<BigUint> {
        let most = if sweep.chains.is_some() { depth } else { sweep.kind.count + 1 };
        (0..most.min(depth)).map(|placed| sweep.ways(placed)).collect()
    };
    let mut rest: Vec<Vec<BigUint>> = sweeps.iter().map(table).collect();
    for (((_, sides), kind), worth) in faces.into_iter().zip(worths) {
        sweeps[kind].unswept -= sides;
        let before = mem::replace(&mut rest[kind], table(&sweeps[kind]));
        for (mut placed, mut sum) in mem::take(&mut states) {
            // What is left of these ways, once those that leave the state open are taken off, finish it.
            let mut finishing = before[placed[kind] as usize].clone();
            let mut ways = BigUint::one();
            for (more, rank) in (1u32..).zip(placed.iter().sum::<u32>()..depth) {
                let open = &ways * &rest[kind][placed[kind] as usize];
                if !open.is_zero() {
                    finishing -= open;
                    states.entry(placed.clone()).or_default().merge(sum.scaled(&ways));
                }
                if finishing.is_zero() {
                    break;
                }
                ways = ways * sides * sweeps[kind].left(placed[kind]) / more;
                placed[kind] += 1;
                if rank >= ranks.skip {
                    sum = sum.add(&worth);
                }
            }
            if !finishing.is_zero() {
                let others = (0..kinds.len()).filter(|&other| other != kind);
                let ways = others
                    .fold(finishing, |ways, other| ways * &rest[other][placed[other] as usize]);
                finished.merge(sum.scaled(&ways));
            }
        }
    }
    // In these there were too few dice to take.
    for (placed, sum) in states {
        let missing = ranks.take.min(depth - placed.iter().sum::<u32>());
        let ways: BigUint =
            rest.iter().zip(placed).map(|(ways, placed)| &ways[placed as usize]).product();
        finished.merge(sum.scaled(&(ways * rolls_of_a_worth.pow(missing))));
    }
    finished
}

/// The sum of the few at one end of many like dice. Where that is the highest, it is `cap` at most.
pub fn end_of_pool(
    faces: Vec<Face>,
    count: u32,
    Keep { end, count: kept }: Keep,
    cap: i64,
) -> Totals {
    if end == End::Highest {
        return highest_of_pool(&faces, count, kept, cap).capped(cap, weight(&faces).pow(count));
    }
    let negatives = tally(faces.into_iter().map(|(face, ways)| (-face, ways)));
    highest_of_pool(&negatives, count, kept, i32::MAX.into()).negated()
}

/// The sums up to `limit` of the highest few of many dice.
///
/// Call the lowest face that is kept the pivot. Fewer than `kept` dice lie above it, and they are
/// free to show any face there. The other kept dice show the pivot itself, and the dropped ones
/// show no more than that. So each pivot gives a polynomial in the faces above it, which Horner's
/// rule works out a die at a time.
fn highest_of_pool(faces: &[Face], count: u32, kept: u32, limit: i64) -> Totals {
    let (mut all, mut below) = (Totals::default(), BigUint::ZERO);
    let choices = choices(count, kept);
    let pivots = faces.iter().take_while(|(pivot, _)| pivot * i64::from(kept) <= limit);
    for (place, (pivot, sides)) in pivots.enumerate() {
        let (above, room) = (&faces[place + 1..], limit - pivot * i64::from(kept));
        let mut sum = Totals::default();
        let fillings = fillings(count - kept, sides.clone(), &below);
        for ((on_pivot, choices), filling) in (1..).zip(choices.iter().rev()).zip(fillings) {
            let mut next = Totals::only(pivot * on_pivot, choices * filling);
            if on_pivot > 1 {
                next.merge(sum.add_die(above, pivot * on_pivot + room));
            }
            sum = next;
        }
        all.merge(sum);
        below += sides;
    }
    all
}

/// The ways to choose 0, 1, … `kept − 1` of the dice to lie above the pivot.
fn choices(count: u32, kept: u32) -> Vec<BigUint> {
    let mut choices = vec![BigUint::one()];
    for chosen in 1..kept {
        choices.push(&choices[chosen as usize - 1] * (count - chosen + 1) / chosen);
    }
    choices
}

/// For 1, 2, … more dice than are dropped: their rolls that show nothing above the pivot, and
/// have no more than the dropped ones below it.
fn fillings(dropped: u32, on: BigUint, below: &BigUint) -> impl Iterator<Item = BigUint> + use<> {
    let up_to_pivot = &on + below;
    let mut rolls = up_to_pivot.pow(dropped);
    // The rolls in which the latest die is one too many below the pivot.
    let mut spoilt = below.pow(dropped + 1);
    (1..=u32::MAX).map(move |more| {
        rolls = &rolls * &up_to_pivot - &spoilt;
        spoilt = &spoilt * (&on * (dropped + more)) / more;
        rolls.clone()
    })
}
