//! A question's options, by what identifies each from one run to the next.

use std::collections::{BTreeSet, HashMap};

use jev_language::instruction::Origin;
use jev_language::words::words;
use jev_page::{Context, ContextKind, Describer, NodeId, Page, Secrets, clip, quoted};

use super::evidence::{compares, counts, digest, roots};
use crate::action::ActionQuestion;
use crate::source::{Candidate, Role, SourceQuestion};
use crate::{Offer, Offered, Question};

const LONGEST_PART: usize = 160;
const MOST_RECORD_NODES: usize = 400;

pub fn identify(question: &Question, secrets: &Secrets) -> Offer {
    let mut offer = question.disclose(secrets, usize::MAX);
    let secrets = secrets.distinguishing();
    match question {
        Question::Action(question) => {
            tie_to_chosen_value(question, &mut offer);
            steady_places(&question.page, &secrets, &mut offer, |index| question.candidates[index].target);
        }
        Question::Source(question) => without_data(question, &secrets, &mut offer),
        Question::Goal(goal) => steady_places(&goal.page, &secrets, &mut offer, |index| goal.prospects[index].node),
        Question::Meaning(_) => {}
    }
    // A value that the caller lets a provider see is still kept out of the files.
    let masked = secrets.mask(&offer.subject);
    if masked != offer.subject {
        offer.subject = tagged(&masked, &offer.subject);
    }
    offer
}

/// Says where each element stands in words that outlast a reordering of its row's buttons, and a count in a heading.
fn steady_places(page: &Page, secrets: &Secrets, offer: &mut Offer, element: impl Fn(usize) -> Option<NodeId>) {
    let describer = Describer::new(page, secrets);
    let title = |context: Context| match context.kind {
        ContextKind::Record => record_title(&describer, context.holder),
        _ => without_count(&describer.show(&page.title(context), LONGEST_PART)).to_owned(),
    };
    let mut known: HashMap<Context, String> = HashMap::new();
    for option in &mut offer.options {
        let Some(id) = element(option.index) else { continue };
        let place = |context: Context| {
            let say = || format!("{} {}", page.noun(context), quoted(&title(context))).replace(" \"\"", "");
            known.entry(context).or_insert_with(say).clone()
        };
        option.context = page.nearest_contexts(id).into_iter().map(place).collect::<Vec<_>>().join(" in ");
    }
}

/// A record's own text, then the captions of its controls in alphabetical order.
fn record_title(describer: &Describer, record: NodeId) -> String {
    let page = describer.page;
    let is_caption =
        |text: NodeId| page.ancestors(text).take_while(|&outer| outer != record).any(|outer| page.is_control(outer));
    let texts = page.subtree(record).take(MOST_RECORD_NODES).filter(|&id| page[id].has_words());
    let (captions, own): (Vec<NodeId>, Vec<NodeId>) = texts.partition(|&text| is_caption(text));
    let own = own.iter().map(|&text| page[text].name.trim()).collect::<Vec<_>>().join(" ");
    // A caption is masked whole: a page may have split a value across its text nodes.
    let control = |&text: &NodeId| page.ancestors(text).find(|&outer| page.is_control(outer));
    let controls: BTreeSet<NodeId> = captions.iter().filter_map(control).collect();
    let captions: BTreeSet<String> = controls.iter().map(|&id| describer.show(&page.text(id), LONGEST_PART)).collect();
    let parts = Some(describer.show(&own, 2 * LONGEST_PART)).filter(|own| !own.is_empty()).into_iter().chain(captions);
    let title = parts.collect::<Vec<_>>().join(" | ");
    // A value that runs from the text into a caption is seen only in the page's own order.
    let whole = describer.show(&page.text_of(page.subtree(record), 4 * LONGEST_PART), 2 * LONGEST_PART);
    if whole.matches('{').count() > title.matches('{').count() { whole } else { title }
}

/// `Suppliers` for `Suppliers (12)`.
fn without_count(title: &str) -> &str {
    let counted = title.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    counted.filter(|(_, count)| count.parse::<u32>().is_ok()).map_or(title, |(name, _)| name.trim_end())
}

/// An option that was picked for a value, without spelling it, is the right one for that value alone.
fn tie_to_chosen_value(question: &ActionQuestion, offer: &mut Offer) {
    let unspelled = offer.options.iter().find_map(|option| {
        let action = &question.candidates[option.index];
        let value = action.value.as_ref().filter(|value| matches!(value.origin, Origin::Named(_)))?;
        let is_spelled = option.detail.as_ref().is_some_and(|label| label.contains(&value.shown()));
        (!action.options.is_empty() && !is_spelled).then_some(value)
    });
    if let Some(value) = unspelled {
        offer.subject = tagged(&offer.subject, &value.text);
    }
}

fn tagged(subject: &str, value: &str) -> String {
    format!("{subject} #{}", &digest([value])[..6])
}

/// A source is known by its label and its place, and what it says is read live.
fn without_data(question: &SourceQuestion, secrets: &Secrets, offer: &mut Offer) {
    let show = |text: &str| clip(&secrets.mask(text), LONGEST_PART);
    let (said, wanted) = (words(&offer.subject), roots(&offer.subject));
    // "Invoice 17" and "Invoice 18" title the same place, unless the wording has a number to tell them apart.
    let has_number = offer.subject.contains(char::is_numeric);
    let title = |text: &str| if has_number { show(text) } else { without_numbers(&show(text)) };
    for option in &mut offer.options {
        let Candidate { role, label, samples, setting, source, repeats, .. } =
            &question.candidates.options[option.index];
        let is_other = |text: &str| *role != Role::Value || samples.iter().all(|value| !text.contains(value));
        let cells = || setting.row.iter().filter(|_| *role == Role::Value && setting.row.len() > 1);
        let named: Vec<String> =
            cells().map(|cell| show(cell)).filter(|cell| !roots(cell).is_disjoint(&wanted)).collect();
        let row = match (repeats, compares(&said), named.is_empty() && !counts(&said)) {
            (false, _, _) => Vec::new(),
            (true, false, false) => named,
            // A record that the wording does not name was picked for what it says.
            (true, _, _) => cells().map(|cell| show(cell)).collect(),
        };
        let titles = setting.titles.iter().filter(|text| is_other(text)).take(2).map(|text| title(text));
        let places = Some(row.join(" | ")).filter(|row| !row.is_empty()).into_iter().chain(titles);
        option.context = places.collect::<Vec<_>>().join(" in ");
        option.name = match role {
            Role::List => title(label),
            _ if label.is_empty() => {
                let owner = &question.candidates.page[source.owner];
                show(
                    &format!("<{}> {} {}", owner.tag, owner.role, setting.hints[0])
                        .split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" "),
                )
            }
            _ => show(label),
        };
    }
    tell_twins_apart(question, &mut offer.options);
}

/// Columns that look alike are known by their order in the record. Other twins have nothing but what they say.
fn tell_twins_apart(question: &SourceQuestion, options: &mut [Offered]) {
    let mut twins: HashMap<String, Vec<usize>> = HashMap::new();
    for (position, option) in options.iter().enumerate() {
        twins.entry(option.to_string()).or_default().push(position);
    }
    for positions in twins.values() {
        for (nth, &position) in positions.iter().enumerate() {
            let option = &mut options[position];
            let candidate = &question.candidates.options[option.index];
            let sort = if candidate.is_numeric { "numbers" } else { "text" };
            option.detail = match candidate.role {
                _ if positions.len() == 1 => None,
                Role::Column => Some(format!("{sort}, {} of {}", nth + 1, positions.len())),
                _ => option.detail.take(),
            };
        }
    }
}

fn without_numbers(text: &str) -> String {
    let mut kept = String::new();
    for c in text.chars() {
        if !(c.is_numeric() && kept.ends_with('#')) {
            kept.push(if c.is_numeric() { '#' } else { c });
        }
    }
    kept
}
