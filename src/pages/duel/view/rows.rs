//! A row for each player, in which their dice are both edited and rolled.

use leptos::ev;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::play::{DuelPlay, Rolled};
use crate::chance::Dice;
use crate::link::Mistake;
use crate::link::values::{is_for_rules, join_items, normalise, split_name};
use crate::pages::duel::explain::play::plain_name;
use crate::pages::duel::link::{PICK, PLAYERS};
use crate::pages::duel::names::written;
use crate::pages::duel::rows::{as_row, editable_faces, read_row, rows, with_faces};
use crate::present::dice::{blanks, faces, number};
use crate::present::document::Colour;
use crate::present::names::by_number;
use crate::session::Navigation;
use crate::ui::browser::keys::{ENTER, ESCAPE};
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::{
    Binding, TextInput, field_message, on_click_outside, own_error, row_name, thrown,
};

#[derive(Clone, Copy)]
struct Rows {
    site: Site,
    play: DuelPlay,
    is_house: bool,
    texts: Memo<Vec<String>>,
    /// What each text reads as, if it is sound.
    dice: Memo<Vec<Option<Dice>>>,
    open: RwSignal<Option<Open>>,
    typing: RwSignal<Option<Typing>>,
}

/// The row whose field is in use. Its layout stays as it was, since `d20` passes through `d2`.
#[derive(Clone, Copy, PartialEq)]
struct Open {
    row: usize,
    had_faces: bool,
}

/// Text that is being typed, which the link holds only in its canonical form.
#[derive(Clone)]
struct Typing {
    row: usize,
    /// The face that it is typed on, if not in the row's field.
    side: Option<usize>,
    typed: String,
    /// The rows as they were when it began.
    before: Vec<String>,
    /// The list that it has made. Any other ends it.
    made: String,
}

pub fn dice_rows(play: DuelPlay, is_house: bool) -> AnyView {
    /// A link with far too many players gets its error, and not a row for each.
    const MOST_ROWS: usize = 12;
    let site = use_site();
    let texts = Memo::new(move |_| {
        play.duel().map_or_else(|| rows(&site.text(PLAYERS)), |duel| written(&duel))
    });
    let all = Rows {
        site,
        play,
        is_house,
        texts,
        dice: Memo::new(move |_| {
            texts.read().iter().take(MOST_ROWS).map(|it| read_row(it)).collect()
        }),
        open: RwSignal::new(None),
        typing: RwSignal::new(None),
    };
    on_click_outside(Box::new(move || all.open.maybe_update(|open| open.take().is_some())));
    let count = Memo::new(move |_| texts.read().len().min(MOST_ROWS));
    // A message stands under the first row that is wrong, or else under them all.
    let blamed = Memo::new(move |_| {
        (0..count.get()).find(|&row| all.dice(row).is_none()).unwrap_or(count.get() - 1)
    });
    let row = move |row: usize| {
        let way_out = move || {
            (all.dice(row).is_none() && is_for_rules(&all.text(row)))
                .then(|| view! { <a href=site.href("#/rules?view=rules")>"Write it as rules"</a> })
        };
        (all.row(row), move || (blamed.get() == row).then(|| field_message(PLAYERS)), way_out)
    };
    let bad_face = move || {
        let typed = normalise(&all.typing.get().filter(|it| it.side.is_some())?.typed);
        let mistake = || Mistake("A face is a whole number from −10,000 to 10,000.".to_owned());
        (!"-".contains(&typed) && read_face(&typed).is_none())
            .then(|| own_error(mistake().in_field(PLAYERS)))
    };
    view! { <div class="pattern-rows dice-rows">{move || (0..count.get()).map(row).collect_view()} {bad_face}</div> }.into_any()
}

fn shows_more_than_a_total(dice: &Dice) -> bool {
    dice.count() > usize::from(dice.lone_pool().is_some_and(|pool| pool.modifiers.is_empty()))
}

fn read_face(typed: &str) -> Option<i32> {
    let number = read_row(typed).filter(|dice| dice.count() == 0)?;
    Some(number.constant as i32)
}

impl Rows {
    fn text(self, row: usize) -> String {
        self.texts.read().get(row).cloned().unwrap_or_default()
    }

    /// A row keeps its name while its dice are edited, and while the list has a mistake.
    fn name(self, row: usize) -> String {
        split_name(self.text(row).trim()).0.map_or_else(|| by_number(row), str::to_owned)
    }

    fn dice(self, row: usize) -> Option<Dice> {
        self.dice.read().get(row)?.clone()
    }

    fn typing_in(self, row: usize, side: Option<usize>) -> Option<Typing> {
        self.typing
            .get()
            .filter(|it| (it.row, it.side) == (row, side) && it.made == self.site.text(PLAYERS))
    }

    /// An input that shows `settled` until it is typed in.
    fn input(
        self,
        row: usize,
        side: Option<usize>,
        label: Signal<String>,
        settled: Box<dyn Fn() -> String + Send + Sync>,
    ) -> AnyView {
        let shown = move || self.typing_in(row, side).map_or_else(&settled, |it| it.typed);
        let binding = Binding::new(shown, move |typed| self.type_in(row, side, typed));
        let on_finish = Callback::new(move |()| {
            if let Some(canonical) =
                self.site.canonical_text(PLAYERS).filter(|_| self.typing_in(row, side).is_some())
            {
                self.typing.set(None);
                self.site.set(PLAYERS, &canonical);
            }
        });
        let is_wrong =
            Signal::derive(move || self.site.is_wrong(PLAYERS) && self.dice(row).is_none());
        view! { <TextInput label binding fault=(PLAYERS, is_wrong) on_finish numeric=side.is_some() /> }
            .into_any()
    }

    fn type_in(self, row: usize, side: Option<usize>, typed: String) {
        let before = self.typing_in(row, side).map_or_else(|| self.texts.get(), |it| it.before);
        let mut rows = before.clone();
        let Some(text) = rows.get_mut(row) else { return };
        let with_face = |side: usize| {
            let face = read_face(&typed)?;
            with_faces(text, |faces| _ = faces.get_mut(side).map(|it| *it = face))
        };
        *text = side.map_or_else(|| as_row(&typed), |side| with_face(side).unwrap_or(text.clone()));
        let made = join_items(&rows);
        self.site.set(PLAYERS, &made);
        self.typing.set(Some(Typing { row, side, typed, before, made }));
    }

    fn change(self, navigation: Navigation, change: impl FnOnce(&mut Vec<String>)) {
        let mut rows = self.texts.get();
        change(&mut rows);
        self.site.edit_with(navigation, |draft| draft.set(PLAYERS, &join_items(&rows)));
    }

    fn is_editable(self) -> bool {
        !self.is_house && !self.site.is_puzzle()
    }

    fn row(self, row: usize) -> AnyView {
        let name = Memo::new(move |_| self.name(row));
        let sides = Memo::new(move |_| {
            self.dice(row).as_ref().and_then(editable_faces).map_or(0, |it| it.len())
        });
        let rolled = Memo::new(move |_| self.play.rolled_in(row));
        // Dice that have no faces to show are typed, and keep their field.
        let open = move || self.open.get().filter(|open| open.row == row);
        let is_typed =
            move || self.is_editable() && !open().map_or(sides.get() > 0, |it| it.had_faces);
        let class = move || {
            let flags = [
                (" typed", is_typed()),
                (" named", *name.read() != by_number(row)),
                (" open", open().is_some() || is_typed()),
                (
                    " idle",
                    self.is_house
                        && self.play.seating.read().is_some()
                        && self.play.player_in(row).is_none(),
                ),
            ];
            let flags: String = flags.iter().filter(|flag| flag.1).map(|flag| flag.0).collect();
            format!("pattern-row {}{flags}", Colour::Player(row).class())
        };
        // The house's rows outlive its link by a moment, so the seating says whose they are.
        let owner = move || {
            let seating = self.play.seating.get().filter(|it| it.is_house)?;
            Some(view! { <small>{plain_name(&seating, self.play.player_in(row)?)}</small> })
        };
        let middle = move || {
            match sides.get() {
            0 => view! { <span class="pattern">{move || split_name(&self.text(row)).1.to_owned()}</span> }.into_any(),
            sides => untrack(|| self.faces(row, sides, name)),
        }
        };
        // A lone die is its own total, and takes no line of its own.
        let has_a_line = move || self.dice(row).filter(shows_more_than_a_total);
        let total = move || {
            let Rolled { throw, has_won } = rolled.get()?;
            let die = thrown(&faces(&throw)).filter(|_| has_a_line().is_none());
            Some(
                view! { <span class:won=has_won>{die.unwrap_or_else(|| number(throw.total).into_any())}</span> },
            )
        };
        let landed = move || {
            // Blank dice keep the room, so that the first roll does not move its button.
            let (count, rolled) = (has_a_line()?.count(), rolled.get());
            let class = if rolled.is_none() { "latest-dice unrolled" } else { "latest-dice" };
            let dice = rolled.as_ref().map_or_else(|| blanks(count), |it| faces(&it.throw));
            Some(
                view! { <div class=class aria-hidden=rolled.is_none().then_some("true")>{thrown(&dice)}</div> },
            )
        };
        let pick = move || {
            let is_picked =
                move || (self.play.settings.get().and_then(|it| it.pick) == Some(row)).to_string();
            view! { <button type="button" class="button pick" aria-label=move || format!("Pick {}", name.read()) aria-pressed=is_picked on:click=move |_| self.site.set(PICK, &(row + 1).to_string())>"Pick"</button> }
        };
        view! {
            <div class=class role="group" aria-label=name style:--places=move || if matches!(sides.get(), 7 | 8) { "8" } else { "6" }>
                <div class="who" title=name>{move || row_name(row, &name.read())} {owner}</div>
                <div class="tokens">{middle}</div>
                {self.is_editable().then(|| self.editor(row, sides, name))}
                {self.is_house.then(pick)}
                <span class="aside">{total}</span>
                {landed}
            </div>
        }
        .into_any()
    }

    fn faces(self, row: usize, sides: usize, name: Memo<String>) -> AnyView {
        // So that typing replaces a face, and does not add to it.
        let select_all = |event: ev::FocusEvent| event_target::<HtmlInputElement>(&event).select();
        let face = move |side: usize| {
            let shown = move || Some(editable_faces(&self.dice(row)?)?.get(side)?.to_string());
            let face = if self.is_editable() {
                let label = Signal::derive(move || format!("Face {} of {}", side + 1, name.read()));
                self.input(row, Some(side), label, Box::new(move || shown().unwrap_or_default()))
            } else {
                view! { <span>{shown}</span> }.into_any()
            };
            view! {
                <span class="face" style:--digits=move || shown().map_or(1, |it| it.len()).to_string() on:focusin=select_all>{face}</span>
            }
            .into_any()
        };
        let times = move || {
            self.dice(row)
                .map(|dice| dice.count())
                .filter(|&it| it > 1)
                .map(|it| view! { <small>{format!("{it}×")}</small> })
        };
        view! { {times} {(0..sides).map(face).collect_view()} }.into_any()
    }

    fn editor(self, row: usize, sides: Memo<usize>, name: Memo<String>) -> AnyView {
        let button = |face: &'static str,
                      verb: &'static str,
                      is_hidden: Signal<bool>,
                      press: Callback<()>| {
            view! { <button type="button" class="slot rare" data-repeats=(face != "×").then_some("") aria-label=move || format!("{verb} {}", name.read()) hidden=is_hidden on:click=move |_| press.run(())>{face}</button> }.into_any()
        };
        let resize = |change: fn(&mut Vec<i32>)| {
            Callback::new(move |()| {
                if let Some(text) = with_faces(&self.text(row), change) {
                    self.change(Navigation::Replace, |rows| rows[row] = text);
                }
            })
        };
        let remove = Callback::new(move |()| {
            self.open.set(None);
            self.change(Navigation::Discard("The player was removed."), |rows| {
                _ = (row < rows.len()).then(|| rows.remove(row));
            });
        });
        let open = move || {
            if self.open.get_untracked().is_none_or(|open| open.row != row) {
                self.open.set(Some(Open { row, had_faces: sides.get_untracked() > 0 }));
            }
        };
        let close = move |event: ev::KeyboardEvent| {
            if matches!(event.key_code(), ENTER | ESCAPE) {
                self.open.set(None);
            }
        };
        let (has_no_faces, is_alone) = (
            Signal::derive(move || {
                !self.open.get().is_some_and(|it| it.row == row && it.had_faces)
            }),
            Signal::derive(move || self.texts.read().len() == 1),
        );
        let label = Signal::derive(move || format!("{}’s dice", name.read()));
        let field = self.input(row, None, label, Box::new(move || self.text(row)));
        view! {
            <div class="editor">
                <span class="typing" on:focusin=move |_| open() on:beforeinput=move |_| open() on:keydown=close>{field}</span>
                {button("+", "Add a face to", has_no_faces, resize(|faces| faces.extend(faces.last().copied())))}
                {button("−", "Take a face from", has_no_faces, resize(|faces| _ = faces.pop()))}
                {button("×", "Remove", is_alone, remove)}
            </div>
        }
        .into_any()
    }
}
