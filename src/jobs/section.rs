//! A page's table of sections, which its view, the worker and the command all read.

use serde::Serialize;

use super::job::{Job, JobAttempt};
use crate::link::sweep::VARY;
use crate::link::{GAMES, Key};
use crate::present::document::{Block, SectionContent, Table, tables_in};

/// Declares a page's sections, in the order that it shows them.
///
/// ```text
/// sections! {
///     for Score;
///     WHY = unfolded("why", "Why") => explain::why;
///     CHART = folded("chart", "The chart").subtitled("each margin") => explain::chart;
///     CHECK = simulation();
/// }
/// ```
///
/// A row is a chain of [`Section`]'s methods, and then the function that writes it from the game:
/// its blocks, or a [`SectionContent`] if the subtitle depends on the game. Like any job, that may
/// be `tried by` the page. A row with no function gets its body from the page's view.
///
/// The view reads `SECTIONS`, the worker `SECTION_HANDLERS`, and the command `working(game)` and
/// `tables(game)`. `SECTIONS` names none of the functions, so they stay out of the page's wasm.
macro_rules! sections {
    (for $game:ty; $(
        $name:ident = $($method:ident($($argument:expr),*)).+
            $(=> $write:expr $(, tried by $attempt:expr)?)?;
    )*) => {
        $(pub const $name: $crate::jobs::Section<$game> =
            $crate::jobs::Section::<$game>::declare(concat!(module_path!(), stringify!($name)))
                $(.$method($($argument),*))+
                $($(.tried_by($attempt))?)?;)*

        #[allow(dead_code, reason = "a page may have no sections")]
        pub const SECTIONS: &[$crate::jobs::Section<$game>] = &[$($name),*];

        const WRITERS: &[$crate::jobs::SectionWriter<$game>] =
            &[$($(($name, |game| $crate::jobs::write_section(game, $write)),)?)*];

        pub const SECTION_HANDLERS: &[$crate::jobs::Handler] = &[$($($crate::jobs::Handler {
            name: $name.job.name,
            serve: |input, respond| {
                let write = |game: &$game| $crate::jobs::write_section(game, $write);
                $crate::jobs::Job::serve(write, &$crate::jobs::decode(input)?, respond);
                Some(())
            },
        },)?)*];

        /// The sections that explain this game, as one document.
        #[allow(dead_code, reason = "a page may have nothing to explain")]
        fn working(game: &$game) -> Vec<$crate::present::document::Block> {
            $crate::jobs::join_sections(WRITERS, game)
        }

        /// The data sets of this game's sections.
        #[allow(dead_code, reason = "a page may have no data")]
        fn tables(game: &$game) -> Vec<$crate::present::document::Table> {
            $crate::jobs::section_tables(WRITERS, game)
        }
    };
}
pub(crate) use sections;

/// A titled part of a page that has a link of its own. `G` is the game that it is about.
pub struct Section<G> {
    /// What `section=` calls it in a link.
    pub name: &'static str,
    pub title: &'static str,
    /// What follows the title while it is folded, unless its content has a subtitle of its own.
    pub subtitle: &'static str,
    pub placement: Placement,
    pub opening: Opening,
    /// Whether it is left out while answers are hidden.
    pub is_spoiler: bool,
    pub is_hidden_if_empty: bool,
    pub applies: fn(&G) -> bool,
    /// Whether to write it even while it is folded.
    pub is_written_early: fn(&G) -> bool,
    export: Export,
    pub job: Job<G, SectionContent>,
}

/// Where a page shows a section.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// Never folded, at the foot of the answer.
    InSummary,
    /// Folded, with the game where the screen has two columns.
    Aside,
    /// Folded, in the list that ends the page.
    Below,
}

/// How a section leaves the page: in the working as text, and as data sets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Export {
    Both,
    Working,
    Data,
}

/// When a folded section opens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// Only when the visitor opens it, or a link names it.
    WhenAsked,
    /// Also from the start, on a screen that has room for two columns.
    IfWide,
    /// Also for any link that has this key.
    ByKey(Key),
}

/// The name of the section that checks an answer by simulation.
pub const SIMULATION_SECTION: &str = "simulation";

impl<G: Serialize + Send + Sync + 'static> Section<G> {
    pub const fn declare(job_name: &'static str) -> Self {
        Self {
            name: "",
            title: "",
            subtitle: "",
            placement: Placement::Below,
            opening: Opening::WhenAsked,
            is_spoiler: true,
            is_hidden_if_empty: false,
            applies: |_| true,
            is_written_early: |_| false,
            export: Export::Both,
            job: Job::declare(job_name),
        }
    }

    /// One line in the list that ends the page, written when the visitor opens it.
    pub const fn folded(self, name: &'static str, title: &'static str) -> Self {
        Self { name, title, ..self }
    }

    /// Always on show, at the foot of the answer.
    pub const fn unfolded(self, name: &'static str, title: &'static str) -> Self {
        Self { name, title, placement: Placement::InSummary, ..self }
    }

    /// The check by simulation. Its view decides what to show while answers are hidden.
    pub const fn simulation(self) -> Self {
        self.folded(SIMULATION_SECTION, "Check by simulation").opened_by(GAMES).never_withheld()
    }

    /// The answer as a number varies.
    pub const fn vary(self, name: &'static str) -> Self {
        self.folded(name, "Vary a number").opened_by(VARY)
    }

    pub const fn subtitled(self, subtitle: &'static str) -> Self {
        Self { subtitle, ..self }
    }

    /// Puts it with the game, and not in the list.
    pub const fn aside(self) -> Self {
        Self { placement: Placement::Aside, ..self }
    }

    /// Starts it open, and with the game, on a screen that has room for two columns.
    pub const fn open_if_wide(self) -> Self {
        Self { opening: Opening::IfWide, ..self.aside() }
    }

    /// Opens it for any link that has this key.
    pub const fn opened_by(self, key: Key) -> Self {
        Self { opening: Opening::ByKey(key), ..self }
    }

    /// Keeps it while answers are hidden.
    pub const fn never_withheld(self) -> Self {
        Self { is_spoiler: false, ..self }
    }

    /// Leaves it out for any other game.
    pub const fn only_if(self, applies: fn(&G) -> bool) -> Self {
        Self { applies, ..self }
    }

    /// Leaves it out until it proves to have something to say, where only writing it can tell.
    pub const fn unless_empty(self) -> Self {
        Self { is_hidden_if_empty: true, is_written_early: |_| true, ..self }
    }

    /// Writes it while it is still folded, so that its subtitle can give its result.
    pub const fn written_early_if(self, is_written_early: fn(&G) -> bool) -> Self {
        Self { is_written_early, ..self }
    }

    /// Leaves it out of the working that is copied or printed as text.
    pub const fn page_only(self) -> Self {
        Self { export: Export::Data, ..self }
    }

    /// Leaves its tables out of the data sets, which have the same facts in a fuller form.
    pub const fn without_data(self) -> Self {
        Self { export: Export::Working, ..self }
    }

    pub const fn tried_by(self, attempt: JobAttempt<G, SectionContent>) -> Self {
        Self { job: self.job.tried_by(attempt), ..self }
    }
}

/// A section, with the function that writes it.
pub type SectionWriter<G> = (Section<G>, fn(&G) -> SectionContent);

/// Calls a row's function. This tells a closure in the table the type of its argument.
pub fn write_section<G, C: Into<SectionContent>>(
    game: &G,
    write: impl Fn(&G) -> C,
) -> SectionContent {
    write(game).into()
}

/// Each section that applies, under its title. The table's first has none, since it runs on from
/// whatever heads the whole working.
pub fn join_sections<G>(writers: &[SectionWriter<G>], game: &G) -> Vec<Block> {
    let mut working = Vec::new();
    for (row, (section, write)) in writers.iter().enumerate() {
        if section.export == Export::Data || !(section.applies)(game) {
            continue;
        }
        let blocks = write(game).blocks;
        if row > 0 && !blocks.is_empty() {
            working.push(Block::Heading(section.title.to_owned()));
        }
        working.extend(blocks);
    }
    working
}

/// The tables of each section that applies. One with no name of its own takes its section's.
pub fn section_tables<G>(writers: &[SectionWriter<G>], game: &G) -> Vec<Table> {
    let wanted = writers
        .iter()
        .filter(|(section, _)| section.export != Export::Working && (section.applies)(game));
    wanted.flat_map(|(section, write)| tables_in(write(game).blocks, section.name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::{Handler, Reply, decode};

    fn said(words: &str) -> Vec<Block> {
        vec![Block::Paragraph(words.into())]
    }

    sections! {
        for u8;
        WHY = unfolded("why", "Why") => |_| said("Because.");
        ODD = folded("odd", "If odd").only_if(|number| number % 2 == 1) => |_| said("It is odd.");
        CHECK = simulation();
        EMPTY = folded("empty", "Nothing") => |_| Vec::new();
        PICTURE = folded("picture", "A picture").page_only() => |number| said(&number.to_string());
    }

    #[test]
    fn the_working_has_the_sections_that_apply_and_say_something() {
        assert_eq!(working(&2), said("Because."));
        let title = vec![Block::Heading("If odd".to_owned())];
        assert_eq!(working(&3), [said("Because."), title, said("It is odd.")].concat());
    }

    #[test]
    fn a_worker_writes_each_section_that_has_a_function() {
        let written = |section: &Section<u8>| {
            let (request, mut reply) = (section.job.of(7), Vec::new());
            let handlers = SECTION_HANDLERS.iter().copied();
            Handler::dispatch(handlers, &request.bytes, &mut |bytes| reply = bytes)?;
            let Reply::Output(output) = decode(&reply)? else { return None };
            Some(decode::<SectionContent>(output)?.blocks)
        };
        let expected =
            [Some(said("Because.")), Some(said("It is odd.")), None, Some(vec![]), Some(said("7"))];
        assert_eq!(SECTIONS.iter().map(written).collect::<Vec<_>>(), expected);
    }
}
