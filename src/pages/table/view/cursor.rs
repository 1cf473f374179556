use leptos::prelude::*;

use crate::games::race::Race;
use crate::pages::table::explain::heat::{HeatMap, Place};

/// The cell that the read-out is about.
#[derive(Clone, Copy)]
pub struct Cursor {
    place: RwSignal<Place>,
    race: Signal<Race>,
    /// The number of rows and of columns.
    pub size: Place,
}

impl Cursor {
    pub fn new(map: &HeatMap) -> Self {
        let place = RwSignal::new(map.start);
        let (table, openings, replies) =
            (map.table.clone(), map.table.openings(), map.table.replies());
        let race = Signal::derive(move || {
            let (row, column) = place.get();
            table.race(&openings[row], &replies[column])
        });
        Self { place, race, size: map.size() }
    }

    pub fn place(self) -> Place {
        self.place.get()
    }

    pub fn race(self) -> Race {
        self.race.get()
    }

    pub fn move_to(self, place: Place) {
        if self.place.get_untracked() != place {
            self.place.set(place);
        }
    }
}
