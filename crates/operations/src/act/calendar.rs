//! Picks a day in a calendar that pops up, for a field that cannot be typed into.

use std::time::Duration;

use jev_language::dates::Date;
use jev_language::entry::Moment;
use jev_page::{Calendar, Page};

use super::{Control, text};
use crate::requests::Input;
use crate::{Code, Result};

/// How long a calendar has to turn to another month.
const TURNING: Duration = Duration::from_secs(1);

pub(super) async fn pick(control: &Control<'_>, date: Date) -> Result<()> {
    let (op, control) = (control.op, at_rest(control).await?);
    let failed = |why: &str| Code::NoMatch.error(format!("{} {why}; no date was picked", control.line()));
    let (year, day) = date.year.zip(date.day).ok_or_else(|| failed("needs a year, a month and a day"))?;
    let wanted = i32::from(year) * 12 + i32::from(date.month);
    control.send(&Input::CLICK).await?;
    let before = &control.page;
    let (mut until, mut seen, mut typed_year) = (op.patience(), None, false);
    loop {
        let turned = |page: &Page| page.calendar_since(before).filter(|calendar| Some(calendar.month) != seen);
        let (page, calendar) = op.watch(&control.view, until, turned).await?;
        let calendar: Calendar = calendar.ok_or_else(|| {
            failed(if seen.is_none() { "opened no calendar" } else { "has a calendar that does not go that far" })
        })?;
        let part = |id| control.other(&page, id).loosely();
        (until, seen) = (op.within(TURNING), Some(calendar.month));
        if calendar.month == wanted {
            let cell = calendar.days.get(day as usize - 1).copied().filter(|&cell| !page.is_day_disabled(cell));
            let sent = part(cell.ok_or_else(|| failed("does not allow that day"))?).send(&Input::CLICK).await?;
            let moment = Moment { date: Some(date), time: None };
            let shows = |page: &Page, id| moment.is_shown_by(&page.value(id).unwrap_or_else(|| page.text(id)), None);
            return control.confirm_on_page(&sent, shows, "does not show the day that was clicked").await;
        }
        match calendar.year_field.filter(|_| (wanted - calendar.month).abs() > 12 && !typed_year) {
            Some(field) => {
                text::replace(&part(field), &year.to_string(), true).await?;
                (typed_year, seen) = (true, None);
            }
            None => {
                let turner = if wanted > calendar.month { calendar.next } else { calendar.previous };
                part(turner.ok_or_else(|| failed("has a calendar that does not go that far"))?)
                    .send(&Input::CLICK)
                    .await?;
            }
        }
    }
}

/// Closes a calendar that typing has opened and left open, where it would cover the next field.
pub(super) async fn close(control: &Control<'_>) -> Result<()> {
    let page = control.op.observe(&control.view).await?;
    let holds_focus = |calendar: &Calendar| page.focused().is_some_and(|focus| page.contains(calendar.root, focus));
    if page.calendar_since(&control.page).as_ref().is_some_and(holds_focus) {
        super::perform::send_to_focus(control.op, &Input::key("Escape")).await?;
    }
    Ok(())
}

/// The field with no calendar open, since its own is known only by appearing. Many open on focus, so it gives that up.
async fn at_rest<'a>(control: &Control<'a>) -> Result<Control<'a>> {
    let control = control.afresh().await?;
    let nothing = Page::from_walks(Vec::new());
    let is_closed = |page: &Page| page.calendar_since(&nothing).is_none().then_some(());
    if control.page.focused() != Some(control.id) && is_closed(&control.page).is_some() {
        return Ok(control);
    }
    control.send(&Input::Blur).await?;
    control.op.watch(&control.view, control.op.within(TURNING), is_closed).await?;
    control.loosely().afresh().await
}
