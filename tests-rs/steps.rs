//! `act` over a scripted driver, and properties of the instruction parser and of fingerprints.

mod support;

use std::sync::Arc;

use jev_commands::{Core, Options};
use jev_language::instruction::{Intent, Origin, Step};
use jev_operations::{Code, Result};
use jev_page::Page;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, json};
use support::{Script, list_of, sent};
use tokio_util::sync::CancellationToken;

async fn click_delete(script: &Arc<Script>, cancel: &CancellationToken) -> Result<String> {
    let arguments = Map::from_iter([("instruction".to_owned(), json!("Click Delete"))]);
    Core::new(Options::read(Map::new())?)?.call("act", arguments, script.clone(), cancel).await
}

fn observed() -> (&'static str, Value) {
    ("observe", list_of(&[(1, "Ada")]))
}

#[tokio::test]
async fn input_that_was_not_seen_is_never_repeated() {
    for delivery in ["unseen", "interrupted"] {
        let script = Script::new([observed(), ("gesture", sent(delivery))]);
        let error = click_delete(&script, &CancellationToken::new()).await.unwrap_err();
        assert_eq!(error.code(), Code::ActionFailed);
        assert_eq!(*script.asked.lock().unwrap(), ["observe", "gesture"]);
    }
}

#[tokio::test]
async fn blocked_input_is_aimed_again() {
    let script = Script::new([
        observed(),
        ("gesture", sent("blocked")),
        ("steady", Value::Null),
        ("gesture", sent("delivered")),
    ]);
    assert!(click_delete(&script, &CancellationToken::new()).await.unwrap().contains("executed"));
}

#[tokio::test]
async fn cancelling_at_each_await_says_whether_input_may_have_left() {
    let whole = [observed(), ("gesture", sent("blocked")), ("steady", Value::Null)];
    let expected = [Code::Cancelled, Code::ActionInterrupted, Code::Cancelled, Code::ActionInterrupted];
    for (answered, expected) in expected.into_iter().enumerate() {
        let (script, cancel) = (Script::new(whole[..answered].to_vec()), CancellationToken::new());
        let cancelling = async {
            while script.asked.lock().unwrap().len() <= answered {
                tokio::task::yield_now().await;
            }
            cancel.cancel();
        };
        let (outcome, ()) = tokio::join!(click_delete(&script, &cancel), cancelling);
        assert_eq!(outcome.unwrap_err().code(), expected, "after {answered} answers");
    }
}

/// Each Delete button's fingerprint, in order.
fn fingerprints(items: &[(u32, &str)]) -> Vec<u64> {
    let page = Page::parse(&list_of(items).to_string()).unwrap();
    page.controls().map(|id| page.fingerprint(id)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_can_be_read_as_a_step(text in "(\\PC|[ \"'「」%+,.]| in | with |click |fill |press ){0,24}") {
        let step = Step::parse(&text, Vec::new());
        let values = step.readings.iter().flat_map(|reading| &reading.value);
        prop_assert!(values.flat_map(|value| value.items()).all(|item| text.contains(&item.text)));
    }

    #[test]
    fn a_quotation_is_typed_exactly(name in "[A-Z][a-z]{2,8}", value in "[^\"]{1,30}") {
        let step = Step::parse(&format!("Fill {name} with \"{value}\""), Vec::new());
        let fills = step.readings.iter().filter(|reading| reading.intent == Intent::Fill).flat_map(|reading| &reading.value);
        let typed: Vec<_> = fills.filter(|value| value.may_be_typed()).map(|value| (&value.origin, &value.text)).collect();
        let is_exact = |typed: &(&Origin, &String)| *typed == (&Origin::Quoted(0), &value);
        prop_assert!(!typed.is_empty() && typed.iter().all(is_exact));
    }

    #[test]
    fn a_fingerprint_follows_its_record_and_nothing_else(names in prop::collection::btree_set("[A-Za-z]{1,8}", 3..8), turn in 1..3usize) {
        let items: Vec<(u32, &str)> = (0..).zip(names.iter().map(String::as_str)).collect();
        let before = fingerprints(&items);

        let (mut moved, mut expected) = (items.clone(), before.clone());
        moved.rotate_left(turn);
        expected.rotate_left(turn);
        prop_assert_eq!(fingerprints(&moved), expected);

        let mut recycled = items.clone();
        (recycled[0].1, recycled[1].1) = (items[1].1, items[0].1);
        let after = fingerprints(&recycled);
        prop_assert!(!before.contains(&after[0]) && !before.contains(&after[1]));
        prop_assert_eq!(&after[2..], &before[2..]);
    }
}
