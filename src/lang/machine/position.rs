//! A game's state as a few bytes.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::exact::Fraction;
use crate::lang::amount::Amount;
use crate::lang::datum::{Card, Datum};
use crate::lang::program::Program;

/// The pause at which a game stands, and then the value of each slot that is live there.
///
/// Each is a variable-length number: an even one for a small whole number, or an odd tag with
/// whatever follows it. Equal states have equal bytes, and most need no heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(Bytes);

type Bytes = SmallVec<[u8; 16]>;

const UNSET: u64 = 1;
const FALSE: u64 = 3;
const TRUE: u64 = 5;
const TEXT: u64 = 7;
const CARD: u64 = 9;
const LIST: u64 = 11;
const FRACTION: u64 = 13;

impl Position {
    pub fn pack(program: &Program, pause: usize, slots: &[Option<Datum>]) -> Self {
        let mut bytes = Bytes::new();
        write_number(&mut bytes, pause as u64);
        for slot in &program.pauses[pause].live {
            match &slots[slot.0] {
                Some(datum) => write(&mut bytes, datum, program),
                None => write_number(&mut bytes, UNSET),
            }
        }
        Self(bytes)
    }

    /// Its place among the program's pauses.
    pub fn pause(&self) -> usize {
        read_number(&mut &self.0[..]) as usize
    }

    /// The value of each live slot, in the order of its pause.
    pub fn unpack<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Option<Datum>> {
        let mut bytes = &self.0[..];
        let pause = read_number(&mut bytes) as usize;
        program.pauses[pause].live.iter().map(move |_| read(&mut bytes, program))
    }

    /// The same with a 1 in its first slot, if that holds a 2.
    pub fn with_first_player(&self) -> Option<Self> {
        let mut bytes = &self.0[..];
        read_number(&mut bytes);
        if u64::from(*bytes.first()?) != small(2) {
            return None;
        }
        let mut changed = self.0.clone();
        changed[self.0.len() - bytes.len()] = small(1) as u8;
        Some(Self(changed))
    }

    /// The same with this in its first slot, which must hold a small whole number.
    pub(super) fn with_first(&self, whole: i64) -> Self {
        let (mut rest, mut changed) = (&self.0[..], Bytes::new());
        write_number(&mut changed, read_number(&mut rest));
        read_number(&mut rest);
        write_number(&mut changed, small(whole));
        changed.extend_from_slice(rest);
        Self(changed)
    }

    pub fn heap_bytes(&self) -> usize {
        if self.0.spilled() { self.0.capacity() } else { 0 }
    }

    pub(super) fn length(&self) -> usize {
        self.0.len()
    }
}

/// Zigzag encoding, doubled.
const fn small(whole: i64) -> u64 {
    ((whole << 1) ^ (whole >> 63)).cast_unsigned() << 1
}

#[inline]
fn write(bytes: &mut Bytes, datum: &Datum, program: &Program) {
    match datum {
        &Datum::Number(Amount::Whole(whole)) if whole.unsigned_abs() < 1 << 61 => {
            write_number(bytes, small(whole));
        }
        _ => write_tagged(bytes, datum, program),
    }
}

fn write_tagged(bytes: &mut Bytes, datum: &Datum, program: &Program) {
    let mut tagged = |tag: u64, number: usize| {
        write_number(bytes, tag);
        write_number(bytes, number as u64);
    };
    match datum {
        Datum::Truth(truth) => write_number(bytes, if *truth { TRUE } else { FALSE }),
        Datum::Card(card) => tagged(CARD, card.0.into()),
        Datum::Text(text) => {
            tagged(TEXT, program.texts.get_index_of(text).expect("rules make no new text"));
        }
        Datum::List(list) => {
            tagged(LIST, list.runs().len());
            for (item, copies) in list.runs() {
                write(bytes, item, program);
                write_number(bytes, *copies);
            }
        }
        Datum::Number(number) => {
            write_number(bytes, FRACTION);
            bytes.extend(
                postcard::to_allocvec(&number.fraction()).expect("memory takes any number"),
            );
        }
    }
}

#[inline]
fn read(bytes: &mut &[u8], program: &Program) -> Option<Datum> {
    let number = read_number(bytes);
    if number % 2 == 1 {
        return read_tagged(number, bytes, program);
    }
    let zigzag = number >> 1;
    Some(Datum::whole((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed()))
}

fn read_tagged(tag: u64, bytes: &mut &[u8], program: &Program) -> Option<Datum> {
    Some(match tag {
        FALSE | TRUE => Datum::Truth(tag == TRUE),
        CARD => Datum::Card(Card(read_number(bytes) as u8)),
        TEXT => Datum::Text(Rc::clone(&program.texts[read_number(bytes) as usize])),
        LIST => {
            let runs = 0..read_number(bytes);
            let run = |_| Some((read(bytes, program)?, read_number(bytes)));
            Datum::List(runs.map(run).collect::<Option<_>>()?)
        }
        FRACTION => {
            let (fraction, rest): (Fraction, _) =
                postcard::take_from_bytes(bytes).expect("it was packed so");
            *bytes = rest;
            fraction.into()
        }
        _ => return None,
    })
}

#[inline]
fn write_number(bytes: &mut Bytes, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
fn read_number(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}
