use std::ops::Range;

use crate::link::{Misreading, misread};

/// A mistake in a phrase, and the bytes of it that are to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub span: Range<usize>,
    pub misreading: Misreading,
    /// Whether no more lenient reader may take the phrase.
    pub is_certain: bool,
}

impl Fault {
    pub fn new(span: Range<usize>, misreading: Misreading) -> Self {
        Self { span, misreading, is_certain: false }
    }

    /// Where an offer leads to another fault of its kind, as in `2 heads or 3 tails`, it
    /// takes the same way out of that one too.
    pub fn fixing_its_like(mut self, fault_in: &dyn Fn(&str) -> Option<Self>) -> Self {
        const MOST_ALIKE: usize = 4;
        // The visitor's own words come first in a message, in quotation marks.
        let kind = |Misreading { mistake, offers }: &Misreading| {
            (mistake.0.rsplit('”').next().map(str::to_owned), offers.len())
        };
        let own @ (_, ways) = &kind(&self.misreading);
        for (rank, offer) in self.misreading.offers.iter_mut().enumerate().filter(|_| *ways > 1) {
            for _ in 0..MOST_ALIKE {
                let Some(mut next) =
                    fault_in(&offer.text).filter(|it| kind(&it.misreading) == *own)
                else {
                    break;
                };
                offer.text = next.misreading.offers.swap_remove(rank).text;
            }
        }
        self
    }

    /// The offers are for the span alone, and become offers for the whole text.
    pub fn within(text: &str, span: Range<usize>, misreading: Misreading) -> Self {
        let whole = |part: &str| format!("{}{part}{}", &text[..span.start], &text[span.end..]);
        Self::new(span.clone(), misreading.within(&whole))
    }

    /// For text that is not in the short form, while nothing else can be read.
    pub fn unread() -> Self {
        Self::new(0..0, misread!("This will be read once the page has loaded."))
    }

    pub fn for_certain(self) -> Self {
        Self { is_certain: true, ..self }
    }
}
