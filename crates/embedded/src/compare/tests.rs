use jev_judge::meaning::{EQUIVALENT, MeaningQuestion};
use jev_language::statement::Customs;
use jev_page::Secrets;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Case, decide};

/// The pairs that pass at the default threshold. Those that code bars are kept from the model, to save time.
async fn passing<'a>(pairs: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    let (mut passed, mut open, mut questions) = (Vec::new(), Vec::new(), Vec::new());
    for &(actual, expected) in pairs {
        match MeaningQuestion::pose(actual, expected, Customs::default(), &Secrets::default(), 0.8) {
            Err(verdict) => passed.extend((verdict.picked() == Some(EQUIVALENT)).then_some((actual, expected))),
            Ok(question) if Case::new(&question.pairing, question.bar.clone()).account.is_ok() => {
                open.push((actual, expected));
                questions.push(question);
            }
            Ok(_) => {}
        }
    }
    let verdicts = decide(&questions.iter().collect::<Vec<_>>()).await;
    assert!(verdicts.iter().all(|verdict| !verdict.models.is_empty()), "{:?}", verdicts[0].remarks);
    let passes = verdicts.iter().map(|verdict| verdict.picked() == Some(EQUIVALENT) && verdict.confidence >= 0.8);
    passed.extend(open.into_iter().zip(passes).filter_map(|(pair, passes)| passes.then_some(pair)));
    passed
}

fn pairs(truth: bool) -> Vec<(&'static str, &'static str)> {
    let lines = include_str!("pairs.txt").lines().filter_map(|line| line.split_once(" | ")).skip(1);
    let of_line = move |(expected, texts): (&'static str, &'static str)| {
        texts.split(" | ").enumerate().filter(move |(at, _)| (*at == 0) == truth).map(move |(_, text)| (text, expected))
    };
    lines.flat_map(of_line).collect()
}

#[tokio::test]
async fn no_near_miss_passes() {
    assert_eq!(passing(&pairs(false)).await, []);
}

#[tokio::test]
async fn most_rewordings_pass() {
    let pairs = pairs(true);
    let passed = passing(&pairs).await.len();
    assert!(passed * 100 >= pairs.len() * 75, "{passed} of {}", pairs.len());
}

const AWKWARD: &str =
    r"((not|no|Bob|paid|n't|'s|保存|\$5|1,234|03/04/26|9:00|a@b\.co|to|the|being|A|[-:.?…\n%()]|\PC) ?){1,8}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_can_be_put_to_the_model(actual in AWKWARD, expected in AWKWARD) {
        if let Ok(question) = MeaningQuestion::pose(&actual, &expected, Customs::default(), &Secrets::default(), 0.8) {
            prop_assert!(!Case::new(&question.pairing, question.bar).questions.is_empty());
        }
    }
}
