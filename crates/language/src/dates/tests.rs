use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn reads_dates_as_pages_write_them() {
    for (text, expected) in [
        ("Due: 2/22/2014.", "2/22/2014=2014-02-22"),
        ("03/04/26", "03/04/26=2026-04-03|2026-03-04"),
        ("am 3.4.2026", "3.4.2026=2026-04-03"),
        ("2026-03-05T10:00:00Z", "2026-03-05=2026-03-05"),
        ("on Thu, Mar. 5th, 2026 at", "Thu, Mar. 5th, 2026=2026-03-05"),
        ("the 5th of March", "5th of March=--03-05"),
        ("05-Mar-26", "05-Mar-26=2026-03-05"),
        ("March 5-12", "March 5=--03-05"),
        ("23 Jan 2:00 pm", "23 Jan=--01-23"),
        ("5. März 2026, 1er août 2026", "5. März 2026=2026-03-05; 1er août 2026=2026-08-01"),
        ("5 de enero de 1978", "5 de enero de 1978=1978-01-05"),
        ("２０２６年３月５日", "２０２６年３月５日=2026-03-05"),
        ("since Nov. 2012", "Nov. 2012=2012-11"),
        ("2026-02-30, v1.2.10, 10.1.12.20, 455-981-221, up to 5 may join", ""),
    ] {
        let show = |date: WrittenDate| match date.reading {
            Reading::Sure(sure) => format!("{}={sure}", &text[date.span]),
            Reading::Ambiguous { day_first, month_first } => format!("{}={day_first}|{month_first}", &text[date.span]),
        };
        assert_eq!(dates(text).into_iter().map(show).collect::<Vec<_>>().join("; "), expected);
    }
}

#[test]
fn reads_times_of_day() {
    for (text, expected) in [
        ("at 3:30 p.m. PST", "3:30 p.m. PST=15:30:00 PST"),
        ("12am or noon", "12am=00:00:00; noon=12:00:00"),
        ("9:00-17:00", "9:00=09:00:00?; 17:00=17:00:00"),
        ("2026-03-05T08:15:30.250-05:00", "08:15:30.250-05:00=08:15:30 -05:00"),
        ("3.50 for 25:61", ""),
    ] {
        let show = |time: WrittenTime| {
            let zone = time.zone.map(|zone| format!(" {zone}")).unwrap_or_default();
            format!("{}={}{}{zone}", &text[time.span], time.time, if time.either_half { "?" } else { "" })
        };
        assert_eq!(times(text).into_iter().map(show).collect::<Vec<_>>().join("; "), expected);
    }
}

#[test]
fn language_and_neighbours_settle_the_order() {
    assert_eq!(Order::of_language("en"), None);
    assert_eq!(Order::of_language("en-GB"), Some(Order::DayFirst));
    assert_eq!(order_shown_by(["2/10/2014", "2/22/2014"]), Some(Order::MonthFirst));
    assert_eq!(order_shown_by(["22/2/2014", "2/22/2014"]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_formatted_date_reads_back(year in 1900i16..2100, month in 1i8..=12, day in 1i8..=28, style in 0usize..6) {
        let format = ["%Y-%m-%d", "%d/%m/%Y", "%-d.%-m.%Y", "%A, %B %-d, %Y", "%-d %b %Y", "%Y年%-m月%-d日"][style];
        let written = jiff::civil::date(year, month, day).strftime(format).to_string();
        let text = format!("Fällig {written} (3 items)");
        let found = dates(&text);
        prop_assert_eq!(found.len(), 1);
        prop_assert_eq!(&text[found[0].span.clone()], written);
        prop_assert_eq!(found[0].reading.under(Some(Order::DayFirst)), Some(Date { year: Some(year), month, day: Some(day) }));
    }

    #[test]
    fn spans_are_slices_of_any_text(text in "([0-9]{1,4}|[-+.,:/ T年月]|May|Mon|pm|UTC|\\PC){0,16}") {
        let spans = dates(&text).into_iter().map(|date| date.span).chain(times(&text).into_iter().map(|time| time.span));
        for span in spans {
            prop_assert!(text.get(span).is_some());
        }
    }
}
