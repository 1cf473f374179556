//! The date by the visitor's own clock, so that a daily puzzle changes at their midnight.

use leptos::prelude::*;
use time::Date;

use super::time::{Timer, on_return};
use crate::link::values::calendar_date;

pub fn today() -> Option<Date> {
    let now = js_sys::Date::new_0();
    calendar_date(
        now.get_full_year().cast_signed(),
        now.get_month() as u8 + 1,
        now.get_date() as u8,
    )
}

/// Today's date, kept up for as long as the caller is in the page.
pub fn use_today() -> Memo<Option<Date>> {
    // No timer runs while a device sleeps, so one that was set for midnight would be late.
    const CHECK_EVERY: u32 = 30_000;
    let checks = Trigger::new();
    on_return(move || checks.notify());
    Effect::new(move |_: Option<Timer>| {
        checks.track();
        Timer::after(CHECK_EVERY, move || checks.notify())
    });
    Memo::new(move |_| {
        checks.track();
        today()
    })
}
