//! The gallery's titles and search words. They are kept apart from the games' texts, so that
//! another page can offer a game without fetching them all.

use crate::pages::library::Exhibit;

/// Each game, with no story. The best to play come first.
pub fn exhibits() -> Vec<Exhibit> {
    let exhibit = |row: &'static str| {
        let mut cells = row.split('\t');
        let name = cells.next()?;
        Some(Exhibit {
            name,
            title: cells.next()?,
            kind: cells.next()?,
            terms: cells.next()?,
            story: String::new(),
            link: example_link(name),
        })
    };
    include_str!("gallery.tsv").lines().skip(1).filter_map(exhibit).collect()
}

pub fn example_link(name: &str) -> String {
    format!("#/rules?example={name}")
}
