//! What names, markup and the value itself say for an input going into a field.

use super::Planner;
use super::bind::SURE;
use super::wanted::{read, share};
use crate::brief::{Aim, Input};
use crate::survey::fields::Shape;
use crate::survey::forms::Form;
use crate::vocabulary::is_in;
use jev_judge::action::{OptionMatch, switch_position};
use jev_language::dates::{whole_date, whole_time};
use jev_language::lexicon::{Phrase, field_meaning};
use jev_language::numbers::whole_number;
use jev_page::{Flags, Page};

/// A field's words, read once for all inputs.
pub(super) struct Described {
    pub(super) label: Phrase,
    /// Its `name`, placeholder, type and `autocomplete`, each with what it counts for.
    aliases: Vec<(Phrase, f32)>,
    section: Phrase,
    pub(super) repeats: bool,
}

impl Described {
    pub(super) fn of(page: &Page, form: &Form, at: usize) -> Described {
        let field = &form.fields[at];
        let node = &page[field.control()];
        let bare = field.label.split('(').next().filter(|bare| !bare.trim().is_empty()).unwrap_or(&field.label);
        let label = read(bare);
        let token = node.attribute("autocomplete").and_then(|tokens| tokens.split(' ').next_back());
        let meanings = [token.and_then(field_meaning), field_meaning(&node.input_type())].into_iter().flatten();
        let mut aliases: Vec<(Phrase, f32)> = meanings.map(|meaning| (read(meaning), 0.8)).collect();
        aliases.push((read(&field.markup_name(page)), 0.9));
        aliases.extend(node.attribute("placeholder").map(|text| (read(text), 0.8)));
        let titles: Vec<String> = page
            .contexts(field.id)
            .into_iter()
            .filter(|context| !page.is_record(context.holder))
            .take(2)
            .map(|context| page.title(context))
            .collect();
        let repeats =
            label.names("repeat") || label.names("confirm password") || label.names("confirm") || label.names("verify");
        Described {
            section: read(&format!("{} {}", titles.join(" "), field.markup_name(page))),
            label,
            aliases,
            repeats,
        }
    }
}

fn likeness(hint: &Phrase, name: &Phrase) -> f32 {
    if name.terms.is_empty() || hint.opposes(name) || hint.is_sibling_of(name) {
        return 0.0;
    }
    let (ours, theirs) = (share(hint, name), share(name, hint));
    (ours * theirs).sqrt().max(if theirs > 0.0 { 0.62 * ours } else { 0.0 })
}

impl Planner<'_> {
    /// An input's hints, without nouns such as "field" that fit any.
    pub(super) fn hints(&self, input: &Input) -> Vec<Phrase> {
        let is_noun = |word: &&str| {
            input.path.is_none()
                && ["text-noun", "list-noun", "slider-noun"].iter().any(|list| is_in(list, &word.to_lowercase()))
        };
        let telling =
            input.hints.iter().map(|hint| hint.split(' ').filter(|word| !is_noun(word)).collect::<Vec<_>>().join(" "));
        telling.filter(|hint| !hint.is_empty()).map(|hint| read(&hint)).collect()
    }

    /// None where the field cannot take the input at all.
    pub(super) fn evidence(
        &self,
        input: &Input,
        hints: &[Phrase],
        form: &Form,
        at: usize,
        described: &Described,
    ) -> Option<f32> {
        let (page, field, text) = (&**self.page, &form.fields[at], input.value.text.as_str());
        let by_label = hints.iter().map(|hint| likeness(hint, &described.label)).fold(0.0, f32::max);
        let by_alias =
            |(alias, worth): &(Phrase, f32)| hints.iter().map(|hint| likeness(hint, alias) * worth).fold(0.0, f32::max);
        let group = read(&input.group);
        let is_other = |ours: &Phrase, theirs: &Phrase| ours.is_sibling_of(theirs) || ours.opposes(theirs);
        if hints.first().is_some_and(|hint| by_label < SURE && is_other(hint, &described.label))
            || is_other(&group, &described.section)
        {
            return None;
        }
        let with_section = |hint: &Phrase| {
            let whole = Phrase::of([described.section.terms.clone(), described.label.terms.clone()].concat());
            if share(&described.label, hint) > 0.85 && hint.terms.len() > described.label.terms.len() {
                share(hint, &whole)
            } else {
                0.0
            }
        };
        let mut name =
            described.aliases.iter().map(by_alias).chain(hints.iter().map(with_section)).fold(by_label, f32::max);
        name += 0.2 * share(&group, &described.section) * f32::from(name > 0.4) + 0.1 * by_label;
        name -= 0.3 * f32::from(described.repeats && by_label < 0.95);
        let is_moment = || whole_date(text).is_some() || whole_time(text).is_some();
        let kind = page[field.id].input_type();
        let by_value = match field.shape {
            Shape::Toggle => (input.switch.is_some() || switch_position(text).is_some()).then_some(0.0)?,
            _ if input.switch.is_some() => (field.has_options() && field.members.len() <= 3).then_some(0.0)?,
            Shape::List | Shape::Radios | Shape::Boxes => {
                let is_offered = !input.members().is_empty()
                    && input.members().iter().all(|value| field.option(page, value) != OptionMatch::Absent);
                let is_telling = text.contains(char::is_alphabetic) && switch_position(text).is_none();
                if is_offered { if is_telling { 0.55 } else { 0.1 } } else { (name >= 0.6).then_some(-0.05)? }
            }
            Shape::Combo => 0.0,
            _ if !input.value.may_be_typed() || (input.items.is_some() && field.shape != Shape::File) => return None,
            Shape::DateParts => is_moment().then_some(0.3)?,
            Shape::File => (name >= 0.5 || text.contains('.')).then_some(0.0)?,
            Shape::Slider => whole_number(text).map(|_| 0.05)?,
            Shape::Text
                if page[field.id].is(Flags::SECRET)
                    != hints
                        .iter()
                        .any(|hint| hint.terms.iter().any(|term| Phrase::new(&term.word).names("password"))) =>
            {
                (name >= 0.6 || hints.is_empty()).then_some(0.0)?
            }
            Shape::Text if kind == "number" => {
                if whole_number(text).is_some() {
                    0.1
                } else {
                    (name >= SURE).then_some(0.0)?
                }
            }
            Shape::Text if kind == "email" => {
                if text.contains('@') {
                    0.35
                } else {
                    (name >= SURE).then_some(0.0)?
                }
            }
            Shape::Text if page.takes_date(field.id) && is_moment() => 0.3,
            Shape::Text if self.task.aim == Aim::Query && page.is_search_field(field.id) && self.is_searching() => {
                (SURE - name).max(0.0)
            }
            Shape::Text => 0.0,
        };
        let is_awaited = field.is_required(page) && field.is_empty(page);
        Some(name + by_value + 0.08 * f32::from(is_awaited && name > 0.2))
    }

    pub(super) fn is_searching(&self) -> bool {
        self.task.verbs[0].split(' ').next().is_some_and(|verb| is_in("searching", verb))
    }
}
