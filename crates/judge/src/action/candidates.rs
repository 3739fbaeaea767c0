//! Everything that a reworded step could come to on a page.

use jev_language::instruction::{Intent, Origin, Reading, Step, Value};
use jev_language::lexicon::{Cue, Phrase};
use jev_page::{ControlKind, NodeId, Page};

use super::wording::{Given, Wording};
use super::{Action, ActionKind, Misfit, OptionMatch, fit, match_option};

/// A longer list offers only the options that share a word or a concept with the step.
const SHORT_LIST: usize = 30;

/// Controls that cannot be used are among them, so that a step which means one is refused rather than given to its neighbour.
pub(super) fn enumerate(page: &Page, step: &Step, wording: &Wording) -> Vec<Action> {
    let says = |intent| step.readings.iter().any(|reading| reading.intent == intent);
    let is_gesture = |reading: &&Reading| {
        use Intent::*;
        let is_chord = reading.intent == Press
            && reading
                .key
                .as_ref()
                .is_some_and(|key| !matches!(key.as_str(), "Delete" | "Home" | "End" | "Insert") && key.len() > 1);
        reading.target.is_some()
            && (is_chord || matches!(reading.intent, DoubleClick | RightClick | Hover | Focus | Reveal))
    };
    let gestures: Vec<&Reading> = step.readings.iter().filter(is_gesture).collect();
    let is_only_for_code = wording.verb.is_none_or(|at| matches!(wording.terms()[at].word.as_str(), "scroll" | "drag"));
    let only_clicks = wording.opens_with(Cue::Clicking);
    let values = if only_clicks { Vec::new() } else { values_to_enter(wording) };
    let opening = [Intent::Expand, Intent::Collapse].into_iter().find(|&intent| says(intent));

    let mut candidates: Vec<Action> = Vec::new();
    for id in page.controls().filter(|&id| !page.is_blocked(id)) {
        // A wrapper that only listens stands for the controls inside it.
        if page[id].role != "row"
            && !page[id].has_role(&["button", "link"])
            && page.kind(id) == ControlKind::Pressable
            && is_wrapper(page, id)
        {
            continue;
        }
        let plain = |intent| Reading::new(intent);
        let carrying =
            |intent| values.iter().map(move |&value| Reading { value: Some(value.clone()), ..plain(intent) });
        let as_parsed = |intents: &[Intent]| -> Vec<Reading> {
            let parsed = step.readings.iter().filter(|reading| intents.contains(&reading.intent));
            parsed.filter(|reading| reading.value.is_some() || reading.intent == Intent::Clear).cloned().collect()
        };
        let readings: Vec<Reading> = match page.kind(id) {
            _ if !gestures.is_empty() => gestures.iter().copied().cloned().collect(),
            _ if is_only_for_code => continue,
            ControlKind::Pressable => {
                let choices = as_parsed(&[Intent::Select, Intent::Upload])
                    .into_iter()
                    .filter(|reading| !only_clicks && is_given(reading));
                choices.chain([plain(opening.unwrap_or(Intent::Click))]).collect()
            }
            ControlKind::Option => vec![plain(if says(Intent::Deselect) { Intent::Deselect } else { Intent::Select })],
            _ if only_clicks && page.kind(id) != ControlKind::Select => vec![plain(Intent::Click)],
            ControlKind::Radio => vec![plain(Intent::Check)],
            ControlKind::Toggle
                if says(Intent::Uncheck) || says(Intent::Deselect) && wording.says(&["deselect", "unselect"]) =>
            {
                vec![plain(Intent::Uncheck)]
            }
            ControlKind::Toggle if says(Intent::Check) => vec![plain(Intent::Check)],
            ControlKind::Toggle => vec![plain(Intent::Check), plain(Intent::Uncheck)],
            ControlKind::Text | ControlKind::Picker | ControlKind::Slider => {
                carrying(Intent::Fill).chain(as_parsed(&[Intent::Clear])).collect()
            }
            ControlKind::File => carrying(Intent::Upload).collect(),
            ControlKind::Listbox => Vec::new(),
            ControlKind::Combobox => {
                let intent = if wording.says(&["type", "search", "find"]) { Intent::Fill } else { Intent::Set };
                let mut readings: Vec<Reading> =
                    carrying(intent).chain(as_parsed(&[Intent::Select, Intent::Clear])).collect();
                readings.extend(readings.is_empty().then(|| plain(Intent::Click)));
                readings
            }
            ControlKind::Select => {
                let kind = if says(Intent::Deselect) && page.is_multiple(id) {
                    ActionKind::Deselect
                } else {
                    ActionKind::Select
                };
                candidates.extend(choices(page, id, wording, kind));
                continue;
            }
        };
        let first = candidates.len();
        for reading in &readings {
            let action = match fit(page, reading, id) {
                Err(Misfit::Disabled | Misfit::ReadOnly) => {
                    let kind = match reading.intent {
                        _ if reading.value.is_some() => ActionKind::Fill,
                        Intent::Check => ActionKind::Check,
                        Intent::Uncheck => ActionKind::Uncheck,
                        _ => ActionKind::Click,
                    };
                    Some(Action { value: reading.value.clone(), ..Action::new(kind, Some(id)) })
                }
                fitted => fitted.ok(),
            };
            candidates.extend(action.filter(|action| !candidates[first..].contains(action)));
        }
    }
    candidates
}

fn is_wrapper(page: &Page, id: NodeId) -> bool {
    match page.controls_in(id) {
        [] => false,
        [only] => page.text_count(*only) == page.text_count(id),
        _ => !page.is_record(id),
    }
}

fn is_given(reading: &Reading) -> bool {
    reading.value.as_ref().is_some_and(Value::may_be_typed)
}

/// The values that the step marks as such; failing those, the ones it mentions; failing those, the caller's only one.
fn values_to_enter(wording: &Wording) -> Vec<&Value> {
    let tests: [&dyn Fn(&Given) -> bool; 4] = [
        &|given| given.parsed && given.terms != 0,
        &|given| matches!(given.value.origin, Origin::Quoted(_)),
        &|given| given.terms != 0,
        &|given| {
            Phrase::new(&jev_language::words::identifier_words(&given.value.key()).join(" ")).share_in(&wording.phrase)
                > 0.8
        },
    ];
    let passing = |test: &&dyn Fn(&Given) -> bool| -> Vec<&Value> {
        wording.given.iter().filter(|given| test(given)).map(|given| &given.value).collect()
    };
    tests.iter().map(passing).find(|values| !values.is_empty()).unwrap_or_default()
}

fn choices(page: &Page, list: NodeId, wording: &Wording, kind: ActionKind) -> Vec<Action> {
    let options: Vec<NodeId> = page.options(list).collect();
    let named = wording.given.iter().filter(|given| given.terms != 0 && matches!(given.value.origin, Origin::Named(_)));
    let by_value: Vec<_> = named.map(|given| (match_option(page, &options, &given.value), &given.value)).collect();
    let choice = |&option: &NodeId| {
        let value =
            by_value.iter().find(|(found, _)| *found == OptionMatch::One(option)).map(|(_, value)| (*value).clone());
        let is_near = || Phrase::new(&page[option].name).share_in(&wording.phrase) > 0.0;
        let is_offered = value.is_some() || options.len() <= SHORT_LIST || is_near();
        is_offered.then(|| Action { options: vec![option], value, ..Action::new(kind, Some(list)) })
    };
    options.iter().filter_map(choice).collect()
}
