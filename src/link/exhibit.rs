//! Links that have a title and a story: the games and puzzles that the site lists.

use percent_encoding::percent_decode_str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhibit {
    pub title: &'static str,
    /// It ends in a question, and gives nothing away.
    pub story: &'static str,
    /// Whose it is, or else empty.
    pub credit: &'static str,
    /// `puzzle`, or a tag such as `2 players`. It is empty if another exhibit tells the same game better.
    pub kind: &'static str,
    /// What lies on its felt, as `pages/library/picture.rs` reads it.
    pub picture: &'static str,
    /// Further words that it might be looked for under.
    pub terms: &'static str,
    /// Canonical, but with nothing escaped.
    pub link: &'static str,
    /// The name of the same game in `examples/`.
    pub example: Option<&'static str>,
}

impl Exhibit {
    pub fn is_puzzle(self) -> bool {
        self.kind == "puzzle"
    }

    /// Its link, which for a puzzle asks for a guess first.
    pub fn opening(self) -> String {
        format!("{}{}", self.link, if self.is_puzzle() { "&spoilers=guess" } else { "" })
    }
}

/// A table with a line of headings, and then an exhibit on each line. Each page fetches only its own.
#[derive(Clone, Copy, Debug)]
pub struct Shelf(pub &'static str);

impl Shelf {
    pub fn exhibits(self) -> impl Iterator<Item = Exhibit> {
        self.0.lines().skip(1).filter_map(|line| {
            let mut cells = line.split('\t');
            Some(Exhibit {
                title: cells.next()?,
                story: cells.next()?,
                credit: cells.next()?,
                kind: cells.next()?,
                picture: cells.next()?,
                terms: cells.next()?,
                link: cells.next()?,
                example: cells.next(),
            })
        })
    }

    /// The exhibit that asks this [question](super::Settings::question), against any opponent.
    pub fn asking(self, question: &str) -> Option<Exhibit> {
        fn parts(link: &str) -> impl Iterator<Item = &str> {
            let is_seating =
                |part: &str| part.starts_with("opponent=") || part.starts_with("first=");
            link.split('&').filter(move |part| !is_seating(part))
        }
        let question = percent_decode_str(question).decode_utf8_lossy();
        self.exhibits().find(|exhibit| parts(exhibit.link).eq(parts(&question)))
    }

    pub fn puzzle_after(self, exhibit: Exhibit) -> Option<Exhibit> {
        let later = self.exhibits().skip_while(|other| other.link != exhibit.link);
        later.skip(1).find(|other| other.is_puzzle())
    }
}
