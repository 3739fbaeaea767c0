//! Steps that give a name as a page would write it, where a judge has picked something called otherwise.

use jev_language::instruction::{Intent, Naming, Reading, Step, literal};
use jev_language::words::words;
use jev_page::Page;

use super::Action;

/// The capitalised names that follow a step's verb.
fn given_names(step: &Step) -> impl Iterator<Item = (&Reading, &Naming)> {
    let named = step.readings.iter().filter_map(|reading| Some((reading, reading.target.as_ref()?)));
    let after_verb = named.filter(|(_, target)| !step.text.starts_with(&target.text));
    let namings = after_verb.flat_map(|(reading, target)| target.namings.iter().map(move |naming| (reading, naming)));
    namings.filter(|(_, naming)| naming.text.starts_with(char::is_uppercase))
}

/// Whether the step gives a name, and the action's target has one that shares no word with the step.
pub fn is_renamed(page: &Page, step: &Step, action: &Action) -> bool {
    let label = action.target.map(|id| words(&page.label(id))).unwrap_or_default();
    let said = words(&step.text);
    given_names(step).next().is_some() && !label.is_empty() && !label.iter().any(|word| said.contains(word))
}

/// Whether the step says to click just what a heading says. That is no licence to click what stands under it.
pub fn clicks_heading(page: &Page, step: &Step) -> bool {
    let says_click = words(&step.text).first().is_some_and(|verb| verb == "click" || verb == "tap");
    let is_heading =
        |naming: &Naming| page.scoped().any(|id| page[id].role == "heading" && literal(&page.text(id)) == naming.key);
    says_click
        && given_names(step)
            .any(|(reading, naming)| reading.intent == Intent::Click && naming.noun.is_none() && is_heading(naming))
}
