//! The values and lists that one object asks for, flattened out of its nested objects.

use std::sync::Arc;

use jev_judge::source::{Sort, Want};
use jev_language::datum::{Description, Term, is_padding};

use super::schema::{Shape, Slot, child_path};

/// A scalar or an array.
pub(super) struct Leaf<'a> {
    pub slot: &'a Slot,
    /// Its path within the record; empty when the record is the value.
    pub path: String,
    pub want: Arc<Want>,
}

/// What is known of a slot from outside it.
#[derive(Clone, Copy)]
pub(super) struct Asking<'a> {
    pub instruction: &'a str,
    /// The name of the array whose items these are. None at the top.
    pub list: Option<&'a str>,
}

/// The leaves of a slot in schema order.
pub(super) fn leaves<'a>(slot: &'a Slot, asking: Asking) -> Vec<Leaf<'a>> {
    let mut found = Vec::new();
    gather(slot, &mut Vec::new(), &mut 0, 0, &mut found);
    let own: Vec<Term> = found
        .iter()
        .flat_map(|(slot, names, _)| names.iter().flat_map(|(name, slot)| sayings(slot, name)).chain(sayings(slot, "")))
        .flat_map(|saying| saying.terms)
        .collect();
    let topic: Vec<Term> =
        [Description::of(asking.instruction), Description::of_identifier(asking.list.unwrap_or_default())]
            .into_iter()
            .flat_map(|said| said.terms)
            .collect();
    let is_subject =
        |term: &&Term| asking.list.is_none() && !is_padding(term) && !own.iter().any(|other| other.word == term.word);
    let subject: Vec<Term> = topic.iter().filter(is_subject).cloned().collect();
    // "Every task and its state" is a list of tasks.
    let opening =
        [" and ", " with ", ", "].iter().fold(asking.instruction, |text, mark| text.split(mark).next().unwrap_or(text));
    let called =
        [Description::of(opening).terms, Description::of_identifier(asking.list.unwrap_or_default()).terms].concat();
    let is_alone = found.len() == 1 && asking.list.is_none();
    let leaf = |(slot, names, group): Gathered<'a>| {
        let name = names.last().map_or(asking.list.unwrap_or_default(), |(name, _)| name);
        let path = names.iter().fold(String::new(), |path, (name, _)| child_path(&path, name));
        let (mut said, mut subject) = (sayings(slot, name), subject.clone());
        let (sort, mut fields): (Sort, Vec<Arc<Want>>) = match &slot.shape {
            Shape::Scalar(sort) => (sort.clone(), Vec::new()),
            Shape::Array(item) => (
                Sort::List,
                leaves(item, Asking { list: Some(name), ..asking }).into_iter().map(|leaf| leaf.want).collect(),
            ),
            Shape::Object(_) => unreachable!("objects are flattened"),
        };
        let is_nested = fields.extract_if(.., |field| field.sort == Sort::List).count() > 0;
        // With nothing else to read, the instruction describes this one thing.
        let is_instructed =
            is_alone && (name.is_empty() || sort == Sort::List) || (said.is_empty() && sort != Sort::List);
        if is_instructed {
            said.push(Description::of(asking.instruction));
            subject.clear();
        }
        let outer = &names[..names.len().saturating_sub(1)];
        let about = [&path, &slot.description]
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(": ");
        let want = Want {
            wording: if about.is_empty() {
                asking.instruction.to_owned()
            } else {
                format!("{about} (for: {})", asking.instruction)
            },
            sort,
            ends_with_name: !is_instructed && !name.is_empty(),
            sayings: said,
            qualifiers: outer
                .iter()
                .flat_map(|(name, slot)| sayings(slot, name))
                .flat_map(|saying| saying.terms)
                .filter(|term| !term.is_vague())
                .collect(),
            subject,
            topic: called.clone(),
            group,
            is_required: slot.is_required() && outer.iter().all(|(_, slot)| slot.is_required()),
            fields,
            is_nested,
        };
        Leaf { slot, path, want: Arc::new(want) }
    };
    found.into_iter().map(leaf).collect()
}

/// A slot, the properties that lead to it, and the number of its object.
type Gathered<'a> = (&'a Slot, Vec<(&'a str, &'a Slot)>, usize);

fn gather<'a>(
    slot: &'a Slot,
    names: &mut Vec<(&'a str, &'a Slot)>,
    objects: &mut usize,
    group: usize,
    found: &mut Vec<Gathered<'a>>,
) {
    let Shape::Object(properties) = &slot.shape else { return found.push((slot, names.clone(), group)) };
    *objects += 1;
    let group = *objects;
    for (name, property) in properties {
        names.push((name, property));
        gather(property, names, objects, group, found);
        names.pop();
    }
}

fn sayings(slot: &Slot, name: &str) -> Vec<Description> {
    let both = [Description::of(&slot.description), Description::of_identifier(name)];
    both.into_iter().filter(|saying| !saying.terms.is_empty()).collect()
}
