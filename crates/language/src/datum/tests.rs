use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn a_description_has_a_head_and_may_have_names() {
    for (text, head, names) in [
        ("the unit price of Desk lamp XL", "price", "desk xl"),
        ("Price per month, in dollars", "price", ""),
        ("Amount before tax and delivery", "tax", ""),
        ("Mike Doe's status", "status", "mike doe"),
        ("the VAT on order 17", "vat", "17"),
    ] {
        let described = Description::of(text);
        let named: Vec<&str> = described.terms.iter().filter(|term| term.is_name).map(|term| &*term.word).collect();
        assert_eq!((&*described.terms[described.head.unwrap()].word, &*named.join(" ")), (head, names), "{text}");
    }
    let net = Description::of("Amount before tax and delivery").concepts();
    assert!(net.has("subtotal") && !net.has("tax shipping total"));
}

#[test]
fn finds_the_values_in_a_sentence() {
    let text = "Order #A-17 of 3 items ($1,200.50, 5% off) left on 5 Mar 2026 at 10:30; call +44 20 7946 0958 or ann@example.com.";
    let found: Vec<_> = spelled_values(text).into_iter().map(|(spelling, span)| (spelling, &text[span])).collect();
    let expected = [
        (Spelling::Code, "#A-17"),
        (Spelling::Number, "3"),
        (Spelling::Money, "$1,200.50"),
        (Spelling::Percent, "5%"),
        (Spelling::Date, "5 Mar 2026 at 10:30"),
        (Spelling::Phone, "+44 20 7946 0958"),
        (Spelling::Email, "ann@example.com"),
    ];
    assert_eq!(found, expected);
    assert!(only_number("Due 5 March").is_none() && only_number("3 of 5").is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_can_be_read(text in "(over |between |and | or more|first |who |in |whether |[0-9]{1,4}|[-.,:/ $%#@'\"]|May |\\PC){0,14}") {
        let mut end = 0;
        for (_, span) in spelled_values(&text) {
            prop_assert!(span.start >= end && text.get(span.clone()).is_some());
            end = span.end;
        }
        let described = Description::of(&text);
        prop_assert!(described.head.is_none_or(|head| head < described.terms.len()));
        prop_assert!(Conditions::of(&text).rest.len() <= text.len());
        prop_assert!(looks(&text).is_empty() || !text.trim().is_empty());
    }
}
