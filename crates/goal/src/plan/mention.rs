//! Options and boxes that the instruction names in passing: "based in Portugal", "make it featured".

use jev_language::instruction::{Origin, Value};
use jev_language::words::words;

use super::Planner;
use super::wanted::{Wanted, read, share};
use crate::brief::{Aim, Part};
use crate::survey::fields::{Shape, Want};
use crate::survey::forms::Form;
use crate::survey::theme;
use crate::vocabulary::position;

pub struct Mention {
    pub field: usize,
    pub want: Want,
    /// The instruction's words that it accounts for.
    pub words: Vec<usize>,
}

pub fn plain(text: &str) -> Value {
    Value { origin: Origin::Plain, text: text.to_owned() }
}

impl Mention {
    pub fn of_option(field: usize, label: &str, words: Vec<usize>) -> Mention {
        Mention { field, want: Want::Value(plain(label)), words }
    }
}

impl Planner<'_> {
    pub(super) fn mentions(&self, form: &Form, is_free: &[bool], taken: &[usize]) -> Vec<Mention> {
        let mut found: Vec<Mention> = Vec::new();
        for (number, part) in self.task.parts.iter().enumerate() {
            let is_spare = |&at: &usize| {
                let names_subject =
                    self.task.subject.as_ref().is_some_and(|subject| {
                        (subject.is_firm || self.progress.is_located) && subject.span.contains(&at)
                    });
                !taken.contains(&at)
                    && !self.progress.used.contains(&at)
                    && !names_subject
                    && self.brief.words[at].value.is_none()
            };
            let mut spare: Vec<usize> = part.words.clone().filter(is_spare).collect();
            let mut literal = self.named_outright(form, is_free, part, &spare, number == 0);
            literal.sort_by_key(|(merit, _)| std::cmp::Reverse(*merit));
            for (at, (merit, mention)) in literal.iter().enumerate() {
                let overlaps = |other: &Mention| other.words.iter().any(|word| mention.words.contains(word));
                let is_tied = literal.iter().enumerate().any(|(rival, (theirs, other))| {
                    rival != at && theirs == merit && overlaps(other) && other.field != mention.field
                });
                let is_set = !form.fields[mention.field].takes_several(self.page)
                    && found.iter().any(|known| known.field == mention.field);
                if !is_tied && !is_set && !found.iter().any(overlaps) {
                    found.push(Mention {
                        field: mention.field,
                        want: mention.want.clone(),
                        words: mention.words.clone(),
                    });
                }
            }
            spare.retain(|at| found.iter().all(|mention| !mention.words.contains(at)));
            let is_topic = number == 0 && matches!(self.task.aim, Aim::Create | Aim::Remove | Aim::Query);
            let described = self.described_toggle(form, is_free, part, &spare).filter(|_| !is_topic);
            found.extend(described.filter(|mention| found.iter().all(|known| known.field != mention.field)));
        }
        found
    }

    /// Every option and box whose whole label stands in the words, each with its merit: longer, and with its field named.
    fn named_outright(
        &self,
        form: &Form,
        is_free: &[bool],
        part: &Part,
        spare: &[usize],
        is_head: bool,
    ) -> Vec<((usize, usize, bool), Mention)> {
        let (page, all) = (&**self.page, &self.brief.words);
        let (said, origins): (Vec<String>, Vec<usize>) =
            spare.iter().flat_map(|&at| words(&all[at].text).into_iter().map(move |word| (word, at))).unzip();
        if said.is_empty() {
            return Vec::new();
        }
        let around = Wanted::new(self.brief, spare.iter().copied(), |_| 1.0);
        let topic = if is_head && self.task.aim != Aim::Enter { words(&theme(page)) } else { Vec::new() };
        let mut found = Vec::new();
        for (at, field) in
            form.fields.iter().enumerate().filter(|(at, field)| is_free[*at] && field.shape != Shape::Boxes)
        {
            let options =
                if field.shape == Shape::Toggle { std::slice::from_ref(&field.id) } else { field.members.as_slice() };
            for &option in options
                .iter()
                .filter(|&&option| field.shape != Shape::DateParts && page[option].attribute(".value") != Some(""))
            {
                let label = page.label(option);
                let name = words(&label);
                let Some(start) = position(&said, &name) else { continue };
                let mut used: Vec<usize> = origins[start..start + name.len()].to_vec();
                let cuts_word =
                    (start > 0 && origins[start - 1] == used[0]) || origins.get(start + name.len()) == used.last();
                let is_as_written = self.brief.written(used[0]..used[used.len() - 1] + 1).contains(label.as_str());
                let field_words =
                    if field.shape == Shape::Toggle { Vec::new() } else { around.said_by(&read(&field.label)) };
                let needs_field =
                    used.iter().all(|&at| !all[at].is_content() || !all[at].text.contains(char::is_alphabetic))
                        || position(&topic, &name).is_some();
                let is_field_named = field_words.iter().any(|word| !used.contains(word));
                used.extend(field_words);
                // "Kiso" is not what "Kiso Works" names.
                let overlapped =
                    self.brief.inputs.iter().filter(|input| input.words.clone().any(|word| used.contains(&word)));
                let cuts_datum = overlapped
                    .flat_map(|input| input.words.clone())
                    .any(|word| all[word].is_content() && !all[word].is_control_noun() && !used.contains(&word));
                if cuts_word || cuts_datum || (needs_field && !is_field_named && self.task.aim != Aim::Enter) {
                    continue;
                }
                let is_negative =
                    part.is_negative && !name.iter().any(|word| crate::vocabulary::is_in("unsetting", word));
                let want = match (field.shape, is_negative) {
                    (Shape::Toggle, _) => Want::Switch(!is_negative),
                    (_, false) => Want::Value(plain(&label)),
                    (_, true) if field.takes_several(page) => Want::Without(plain(&label)),
                    _ => continue,
                };
                found.push((
                    (name.len(), usize::from(is_field_named), is_as_written),
                    Mention { field: at, want, words: used },
                ));
            }
        }
        found
    }

    /// The one box whose label says much the same as the words: "accept the terms" for "I agree to the terms of use".
    fn described_toggle(&self, form: &Form, is_free: &[bool], part: &Part, spare: &[usize]) -> Option<Mention> {
        let is_telling = |at: usize| {
            !self.brief.words[at].is("unsetting")
                && !self.brief.words[at].is_control_noun()
                && self.brief.words[at].lower != "on"
        };
        let wanted = Wanted::new(self.brief, spare.iter().copied(), |at| f32::from(is_telling(at)));
        let toggles = form
            .fields
            .iter()
            .enumerate()
            .filter(|(at, field)| is_free[*at] && field.shape == Shape::Toggle && !wanted.is_empty());
        let merit = |(at, field): (usize, &crate::survey::fields::Field)| {
            let label = read(&field.label);
            let (ours, theirs) = (wanted.gain(&[&label]), share(&label, &wanted.phrase));
            let has_names =
                spare.iter().all(|at| !self.brief.words[*at].is_name || wanted.said_by(&label).contains(at));
            let is_contrary =
                label.is_sibling_of(&wanted.phrase) || (!part.is_negative && label.opposes(&wanted.phrase));
            ((ours >= 0.6 || theirs >= 0.85) && has_names && !is_contrary).then_some((at, ours + theirs))
        };
        let mut fitting: Vec<(usize, f32)> = toggles.filter_map(merit).collect();
        fitting.sort_by(|one, other| other.1.total_cmp(&one.1));
        let &(field, best) = fitting.first()?;
        let label_is_negative =
            words(&form.fields[field].label).first().is_some_and(|word| crate::vocabulary::is_in("unsetting", word));
        let want = Want::Switch(!part.is_negative || label_is_negative);
        fitting.get(1).is_none_or(|second| best - second.1 > 0.15).then(|| Mention {
            field,
            want,
            words: spare.to_vec(),
        })
    }
}
