use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Each number as `span=value`, then currency, unit and any form but digits.
fn read(text: &str) -> String {
    let show = |number: Number| {
        let value = match &number.value {
            Value::Sure(value) => value.to_string(),
            Value::Ambiguous { point, comma } => format!("{point}|{comma}"),
        };
        let form = (number.form != Form::Digits).then(|| format!("{:?}", number.form));
        let notes = [number.currency, number.unit, form.as_deref()].into_iter().flatten();
        notes.fold(format!("{}={value}", &text[number.span.clone()]), |all, note| format!("{all} {note}"))
    };
    numbers(text).into_iter().map(show).collect::<Vec<_>>().join("; ")
}

#[test]
fn reads_numbers_as_pages_write_them() {
    for (text, expected) in [
        ("Total: $1,234.56.", "$1,234.56=1234.56 $"),
        ("1.234,56 €", "1.234,56 €=1234.56 EUR"),
        ("1\u{202F}234,56 zł", "1\u{202F}234,56 zł=1234.56 PLN"),
        ("CHF 1’234.50", "CHF 1’234.50=1234.5 CHF"),
        ("₹12,34,567", "₹12,34,567=1234567 INR"),
        ("１，２３４．５円", "１，２３４．５円=1234.5 JPY"),
        ("٤٢", "٤٢=42"),
        ("1,234 or 1.234", "1,234=1234|1.234; 1.234=1.234|1234"),
        ("0,125 and .5", "0,125=0.125; .5=0.5"),
        ("US$5 or $5 CAD", "US$5=5 USD; $5 CAD=5 CAD"),
        ("2 $5 notes", "2=2; $5=5 $"),
        ("12.5 % of 3kg at −4 °C", "12.5 %=12.5 %; 3kg=3 kg; −4 °C=-4 °C"),
        ("$10/mo", "$10=10 $"),
        ("1.2k, $3m and 5m", "1.2k=1200 Scaled; $3m=3000000 $ Scaled; 5m=5 m"),
        ("1.5e-3", "1.5e-3=0.0015"),
        ("the 3rd", "3rd=3 Ordinal"),
        ("Sixteen rows, twenty-one days", "Sixteen=16 Words; twenty-one days=21 day Words"),
        ("two thousand three hundred and five", "two thousand three hundred and five=2305 Words"),
        ("someone often", ""),
    ] {
        assert_eq!(read(text), expected);
    }
}

#[test]
fn tells_a_minus_from_a_dash_and_a_loss_from_an_aside() {
    for (text, expected) in [
        ("-$5", "-$5=-5 $"),
        ("$-5", "$-5=-5 $"),
        ("- $5.00", "- $5.00=-5 $"),
        ("Mug - $5", "$5=5 $"),
        ("12.00-", "12.00-=-12"),
        ("(12.00)", "(12.00)=-12"),
        ("Balance: $(1,200.50)", "$(1,200.50)=-1200.5 $"),
        ("Shipping ($5.00)", "$5.00=5 $"),
        ("Tax (9.3%)", "9.3%=9.3 %"),
        ("(12)", "(12)=12 Bracketed"),
        ("LMP-110", "110=110 Fragment"),
        ("10–20", "10=10 Fragment; 20=20 Fragment"),
        ("v1.2.3", "1=1 Fragment; 2=2 Fragment; 3=3 Fragment"),
        ("HDJ2123F", "2123=2123 Fragment"),
    ] {
        assert_eq!(read(text), expected);
    }
}

#[test]
fn language_and_neighbours_settle_the_mark() {
    assert_eq!(DecimalMark::of_language("de-DE"), Some(DecimalMark::Comma));
    assert_eq!(DecimalMark::of_language("de-CH"), Some(DecimalMark::Point));
    assert_eq!(DecimalMark::of_language("es"), None);
    assert_eq!(mark_shown_by(["1.234", "7,50 €"]), Some(DecimalMark::Comma));
    assert_eq!(mark_shown_by(["7.50", "7,50"]), None);
}

#[test]
fn long_integers_stay_exact_and_are_unsafe() {
    let value = |text| whole_number(text).unwrap().value.under(None).unwrap().clone();
    assert!(value("9007199254740991").is_safe());
    assert!(!value("9007199254740993").is_safe());
    assert_ne!(value("9007199254740993"), value("9007199254740992"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_formatted_amount_reads_back(cents in -99_999_999_999i64..99_999_999_999, style in 0usize..5, sign in 0usize..3) {
        let (group, mark) = [(",", "."), (".", ","), ("\u{A0}", ","), ("'", "."), ("", ".")][style];
        let mut whole = (cents.abs() / 100).to_string();
        for at in (1..whole.len()).rev().skip(2).step_by(3) {
            whole.insert_str(at, group);
        }
        let amount = format!("{whole}{mark}{:02}", cents.abs() % 100);
        let minus = if cents < 0 { "−" } else { "" };
        let written = [format!("{minus}{amount}"), format!("{minus}${amount}"), format!("{minus}{amount} €")][sign].clone();
        let text = format!("Größe: {written} today");
        let found = numbers(&text);
        prop_assert_eq!(found.len(), 1);
        prop_assert_eq!(&text[found[0].span.clone()], written);
        prop_assert_eq!(found[0].value.under(None).map(Decimal::to_f64), Some(cents as f64 / 100.0));
    }

    #[test]
    fn spans_are_ordered_slices_of_any_text(text in "([0-9]{1,4}|[-−+.,:'()$€%ekM万 ]|USD|one|\\PC){0,16}") {
        let mut end = 0;
        for number in numbers(&text) {
            prop_assert!(number.span.start >= end && text.get(number.span.clone()).is_some());
            end = number.span.end;
        }
    }
}
