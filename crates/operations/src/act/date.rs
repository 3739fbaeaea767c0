//! Dates and times: native pickers, text fields with a format, and groups with a field for each part.

use std::time::Duration;

use jev_language::dates::{Order, month_named, whole_date};
use jev_language::entry::{DateFormat, Moment};
use jev_page::{ControlKind, DatePart, NodeId, Page};

use super::{Control, calendar, choose, combobox, text};
use crate::requests::Input;
use crate::{Code, Error, Result};

const SELECTING: Duration = Duration::from_millis(30);

fn unsupported(control: &Control<'_>) -> Error {
    Code::UnsupportedInput
        .error(format!(
            "{} needs a whole date or time that can be read in one way only; nothing was entered",
            control.line()
        ))
        .advice("Write it as 2027-03-05, 14:30 or 2027-03-05T14:30.")
}

/// The order of day and month that the page's language settles, if it does.
fn order_of(control: &Control<'_>) -> Option<Order> {
    control.page.language(control.id).and_then(Order::of_language)
}

/// An `<input>` of type date, time, month, week or color.
pub(super) async fn native(control: &Control<'_>, text: &str) -> Result<()> {
    let input_type = control.page[control.id].input_type();
    let value = match input_type.as_str() {
        _ if text.is_empty() => String::new(),
        "week" => text.trim().to_uppercase(),
        "color" => text.trim().to_lowercase(),
        input_type => Moment::read(text, order_of(control))
            .and_then(|moment| moment.for_input(input_type))
            .ok_or_else(|| unsupported(control))?,
    };
    let sent = control.send(&Input::Assign { value: value.clone() }).await?;
    control.confirm(sent, None, |state| state.value.as_ref() == Some(&value), "did not take the value").await
}

/// A text field that seems to hold a date. Text that is no date is typed as it is.
pub(super) async fn written(control: &Control<'_>, text: &str) -> Result<()> {
    let (page, id) = (&control.page, control.id);
    let described = page.referenced(id, "aria-describedby").map(|hint| page.text(hint));
    let hints = page[id]
        .attribute("placeholder")
        .map(str::to_owned)
        .into_iter()
        .chain([page.label(id)])
        .chain(described)
        .chain(page.value(id));
    let format = hints.into_iter().find_map(|hint| DateFormat::shown_by(&hint));
    let order = format.as_ref().map(DateFormat::order);
    let moment = Moment::read(text, order.or(order_of(control)));
    if !page.takes_text(id) && moment.is_none() && whole_date(text).is_some() {
        return pick_as_written(control, text).await;
    }
    if !page.takes_text(id) {
        return calendar::pick(control, moment.and_then(|moment| moment.date).ok_or_else(|| unsupported(control))?)
            .await;
    }
    let Some(moment) = moment else { return text::fill(control, text).await };
    let formatted =
        format.zip(moment.date.filter(|_| moment.time.is_none())).and_then(|(format, date)| format.write(date));
    let sent = text::replace(control, formatted.as_deref().unwrap_or(text), page.is_masked(id)).await?;
    if sent.navigated || control.op.is_held_by_dialog() {
        return Ok(());
    }
    // Pickers take their text, and close, on leaving the field. Enter would too, but could submit the form.
    let control = control.loosely();
    control.send(&Input::key("Tab")).await?;
    calendar::close(&control).await?;
    control
        .confirm_lasting(
            |page, id| page.value(id).is_some_and(|shown| moment.is_shown_by(&shown, order)),
            "did not take the date",
        )
        .await
}

/// For a date such as 03/05/2027, the field itself settles the order: the right day is the one that it writes so.
async fn pick_as_written(control: &Control<'_>, text: &str) -> Result<()> {
    let mut control = control.clone();
    for order in [Order::MonthFirst, Order::DayFirst] {
        let date = Moment::read(text, Some(order)).and_then(|moment| moment.date);
        calendar::pick(&control, date.ok_or_else(|| unsupported(&control))?).await?;
        control = control.loosely();
        if control.inspect(None).await?.is_some_and(|state| state.value.as_deref() == Some(text.trim())) {
            return Ok(());
        }
    }
    Err(control.mismatch("writes dates in another way, so the order of day and month is unknown"))
}

/// A group with a select, a box or a segment for each part.
pub(super) async fn by_parts(group: &Control<'_>, parts: &[(DatePart, NodeId)], text: &str) -> Result<()> {
    let page = &group.page;
    let has = |wanted: DatePart| parts.iter().position(|(part, _)| *part == wanted);
    let order = has(DatePart::Day)
        .zip(has(DatePart::Month))
        .map(|(day, month)| if day < month { Order::DayFirst } else { Order::MonthFirst });
    let moment = Moment::read(text, order).ok_or_else(|| unsupported(group))?;
    let number_for = |part: DatePart| -> Option<i32> {
        Some(match part {
            DatePart::Year => moment.date?.year?.into(),
            DatePart::Month => moment.date?.month.into(),
            DatePart::Day => moment.date?.day?.into(),
            DatePart::Hour if has(DatePart::Meridiem).is_some() => (i32::from(moment.time?.hour()) + 11) % 12 + 1,
            DatePart::Hour => moment.time?.hour().into(),
            DatePart::Minute => moment.time?.minute().into(),
            DatePart::Second => moment.time?.second().into(),
            DatePart::Meridiem => (moment.time?.hour() / 12).into(),
        })
    };
    let mut wanted: Vec<_> = parts
        .iter()
        .map(|&(part, id)| Some((part, id, number_for(part)?)))
        .collect::<Option<_>>()
        .ok_or_else(|| unsupported(group))?;
    // The year and month go first where they are lists, since they decide which days are offered.
    if parts.iter().all(|&(_, id)| page.kind(id) == ControlKind::Select) {
        wanted.sort_by_key(|&(part, ..)| part as u8);
    }
    for (position, &(part, id, number)) in wanted.iter().enumerate() {
        let field = group.other(page, id);
        set_part(&if position == 0 { field } else { field.loosely().afresh().await? }, part, number).await?;
    }
    let holds = |page: &Page, &(part, id, number): &(DatePart, NodeId, i32)| {
        // A segment may tell screen readers 14 and show 02.
        let says =
            |id: NodeId| page.value(id).into_iter().chain([page.text(id)]).any(|shown| means(&shown, part, number));
        page.find(group.page.address(id)).is_some_and(says)
    };
    group.confirm_lasting(|page, _| wanted.iter().all(|part| holds(page, part)), "did not take the date").await
}

async fn set_part(field: &Control<'_>, part: DatePart, number: i32) -> Result<()> {
    let page = &field.page;
    let is_short = page[field.id].attribute("maxlength") == Some("2")
        || page[field.id].attribute("placeholder").is_some_and(|hint| hint.len() == 2);
    let written = match part {
        DatePart::Meridiem => ["AM", "PM"][number as usize].to_owned(),
        DatePart::Year if is_short => format!("{:02}", number % 100),
        _ => format!("{number:02}"),
    };
    match page.kind(field.id) {
        ControlKind::Select => {
            let option = page.options(field.id).find(|&option| means(&page[option].name, part, number));
            let option = option
                .ok_or_else(|| Code::NoMatch.error(format!("{} does not offer that part of the date", field.line())))?;
            choose::native(field, &[option], true).await
        }
        ControlKind::Combobox => combobox::choose_where(field, |label| means(label, part, number)).await,
        // A segment is not a text box: it builds its number from key presses.
        _ if page[field.id].tag != "input" => {
            let keys = if part == DatePart::Meridiem { written[..1].to_lowercase() } else { written };
            field.send(&Input::Focus).await?;
            // It selects its own content a moment after it gets the focus.
            field.op.await_change(field.op.within(SELECTING)).await?;
            field.send(&Input::Text { text: keys, replaces: false, by_key: true }).await.map(drop)
        }
        _ => text::replace(field, &written, false).await.map(drop),
    }
}

/// Whether a part's text stands for a number: `03`, `March`, `3 – March`, `3月`, `PM`.
fn means(text: &str, part: DatePart, number: i32) -> bool {
    let text = text.trim().to_lowercase();
    let digits: String = text.chars().skip_while(|c| !c.is_ascii_digit()).take_while(char::is_ascii_digit).collect();
    match (part, digits.parse::<i32>()) {
        (DatePart::Meridiem, _) => text.starts_with(["a", "p"][number as usize]),
        (DatePart::Year, Ok(year)) => year == number || (digits.len() == 2 && year == number % 100),
        (_, Ok(shown)) => shown == number,
        (DatePart::Month, _) => month_named(text.trim_end_matches('.')).is_some_and(|month| i32::from(month) == number),
        _ => false,
    }
}
