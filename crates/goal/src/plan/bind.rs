//! Which field each input goes into: by name and markup, then by the judges, then because nothing else is left.

use super::evidence::Described;
use super::mention::Mention;
use super::wanted::share;
use super::{FLOOR, Planner, clear_winner, rivals};
use crate::brief::{Aim, Input};
use crate::survey::fields::{Field, Shape, Want};
use crate::survey::forms::Form;
use jev_judge::action::OptionMatch;
use jev_judge::goal::{Prospect, Topic};
use jev_judge::{Outcome, Verdict};
use jev_language::instruction::Origin;
use jev_language::lexicon::Phrase;
use jev_language::ordinals::ordinals;
use jev_page::{Flags, NodeId};

/// The evidence at which code binds without asking.
pub(super) const SURE: f32 = 0.8;

pub struct Bond {
    pub input: usize,
    pub field: usize,
    pub verdict: Verdict,
    pub rivals: Vec<(NodeId, f64)>,
    /// Nothing speaks for it but that no other field is left.
    pub is_by_elimination: bool,
}

#[derive(Default)]
pub struct Binding {
    pub bonds: Vec<Bond>,
    pub mentions: Vec<Mention>,
    /// The inputs with no field, each with the fields that came closest.
    pub unbound: Vec<(usize, Vec<(NodeId, f64)>)>,
}

impl Planner<'_> {
    /// The fields of the sort that an input's words name, such as "the slider"; all that take text if they name none.
    fn of_named_sort(&self, input: &Input, form: &Form) -> Vec<usize> {
        let says = |list: &str| input.hint_words.iter().any(|&at| self.brief.words[at].is(list));
        let fits = |field: &Field| match field.shape {
            Shape::Slider => says("slider-noun"),
            Shape::Combo => !says("slider-noun") && (says("list-noun") || self.page.takes_text(field.id)),
            Shape::Text => !says("slider-noun") && input.value.may_be_typed() && input.switch.is_none(),
            _ => false,
        };
        (0..form.fields.len()).filter(|&at| fits(&form.fields[at])).collect()
    }

    /// "The second text box", "both fields".
    fn by_position(&self, input: &Input, form: &Form) -> Vec<usize> {
        let said: Vec<&str> = input.hint_words.iter().map(|&at| self.brief.words[at].lower.as_str()).collect();
        let is_noun =
            |at: usize| input.hint_words.get(at).is_some_and(|&word| self.brief.words[word].is_control_noun());
        let fields = self.of_named_sort(input, form);
        match ordinals(&said).first().filter(|(words, _)| is_noun(words.end)) {
            Some((_, ordinal)) => ordinal.index(fields.len()).map(|at| fields[at]).into_iter().collect(),
            None if (0..said.len())
                .any(|at| matches!(said[at], "both" | "all" | "each" | "every") && is_noun(at + 1)) =>
            {
                fields
            }
            None => Vec::new(),
        }
    }

    /// `is_meant` says that this is surely the task's form, so that its only field may take the only input.
    pub(super) fn bind(&self, form: &Form, pending: &[usize], is_meant: bool) -> Binding {
        let (page, inputs) = (&**self.page, &self.brief.inputs);
        let described: Vec<Described> = (0..form.fields.len()).map(|at| Described::of(page, form, at)).collect();
        let is_written = |field: &Field| {
            !field.takes_several(page)
                && self.ledger.written.iter().any(|written| written.key == field.key)
                && self.progress.writes > 0
        };
        let mut is_free: Vec<bool> =
            form.fields.iter().map(|field| !is_written(field) && !self.brief.forbids(&field.label)).collect();
        let row = |&input: &usize| {
            let hints = self.hints(&inputs[input]);
            (
                input,
                (0..form.fields.len())
                    .map(|at| self.evidence(&inputs[input], &hints, form, at, &described[at]))
                    .collect(),
            )
        };
        let mut open: Vec<(usize, Vec<Option<f32>>)> = pending.iter().map(row).collect();
        let prospects = |row: &[Option<f32>], is_free: &[bool]| -> Vec<Prospect> {
            let prospect = |(at, field): (usize, &Field)| Prospect {
                node: Some(field.id),
                operation: "fill",
                name: if field.label.is_empty() { field.markup_name(page) } else { field.label.clone() },
                evidence: row[at].unwrap_or(0.0),
                is_allowed: row[at].is_some() && is_free[at],
            };
            form.fields.iter().enumerate().map(prospect).collect()
        };
        let mut binding = Binding::default();
        let by_code = |input: usize, field: usize| Bond {
            input,
            field,
            verdict: Verdict::exact(Outcome::Picked(field)),
            rivals: vec![(form.fields[field].id, 1.0)],
            is_by_elimination: false,
        };
        open.retain(|(input, _)| {
            let fields = self.by_position(&inputs[*input], form);
            fields.iter().for_each(|&field| is_free[field] = false);
            binding.bonds.extend(fields.iter().map(|&field| by_code(*input, field)));
            fields.is_empty()
        });
        // The surest pair goes first, since taking its field may settle another.
        let best = |row: &[Option<f32>]| row.iter().flatten().copied().fold(0.0, f32::max);
        open.sort_by(|(_, one), (_, other)| best(other).total_cmp(&best(one)));
        for _ in 0..2 {
            open.retain(|(input, row)| {
                let offered = prospects(row, &is_free);
                let Some((verdict, field)) =
                    clear_winner(&offered, SURE).and_then(|verdict| Some((verdict.clone(), verdict.picked()?)))
                else {
                    return true;
                };
                is_free[field] = form.fields[field].takes_several(page);
                binding.bonds.push(Bond {
                    input: *input,
                    field,
                    rivals: rivals(&verdict, &offered),
                    verdict,
                    is_by_elimination: false,
                });
                false
            });
        }
        let taken: Vec<usize> = binding
            .bonds
            .iter()
            .flat_map(|bond| {
                inputs[bond.input]
                    .words
                    .clone()
                    .chain(inputs[bond.input].hint_words.iter().copied().filter(|&at| !self.brief.words[at].is_name))
            })
            .collect();
        binding.mentions = self.mentions(form, &is_free, &taken);
        binding
            .mentions
            .iter()
            .filter(|mention| !form.fields[mention.field].takes_several(page))
            .for_each(|mention| is_free[mention.field] = false);
        let is_mentioned = |at: usize| {
            !self.brief.words[at].is_content() || binding.mentions.iter().any(|mention| mention.words.contains(&at))
        };
        open.retain(|(input, _)| inputs[*input].path.is_some() || !inputs[*input].words.clone().all(is_mentioned));
        if form.is_query {
            open.retain(|(input, _)| !self.bind_criterion(*input, form, &mut is_free, &mut binding));
        }
        let is_last_open = open.len() == 1;
        let offers: Vec<Vec<Prospect>> = open.iter().map(|(_, row)| prospects(row, &is_free)).collect();
        for ((input, _), offered) in open.into_iter().zip(offers) {
            let hints = self.hints(&inputs[input]);
            if let Some(field) = self
                .sole_field(&inputs[input], &hints, form, &offered)
                .filter(|&field| is_last_open && is_meant && is_free[field])
            {
                binding.bonds.push(Bond { is_by_elimination: true, ..by_code(input, field) });
                continue;
            }
            let gist = inputs[input].hints.first().cloned().unwrap_or_default();
            let subject = format!("{} ({})", inputs[input].shown(), inputs[input].hints.join(", "));
            let verdict = self.ask(Topic::Field, &subject, &gist, &offered, FLOOR);
            match verdict.and_then(|verdict| Some((verdict, verdict.picked().filter(|&field| is_free[field])?))) {
                Some((verdict, field)) => {
                    is_free[field] = false;
                    binding.bonds.push(Bond {
                        input,
                        field,
                        verdict: verdict.clone(),
                        rivals: rivals(verdict, &offered),
                        is_by_elimination: false,
                    });
                }
                None => {
                    binding.unbound.push((input, verdict.map(|verdict| rivals(verdict, &offered)).unwrap_or_default()))
                }
            }
        }
        if let ([(input, _)], false) = (binding.unbound.as_slice(), is_last_open) {
            let offered = prospects(&vec![Some(0.0); form.fields.len()], &is_free);
            if let Some(field) = self
                .sole_field(&inputs[*input], &[], form, &offered)
                .filter(|_| inputs[*input].hints.is_empty() && is_meant)
            {
                binding.bonds.push(by_code(*input, field));
                binding.unbound.clear();
            }
        }
        // A field that asks for something again takes what the field before it took.
        for at in (1..form.fields.len())
            .filter(|&at| is_free[at] && described[at].repeats && form.fields[at].shape == Shape::Text)
        {
            let is_original = |bond: &&Bond| {
                let [first, second] = [bond.field, at].map(|at| page[form.fields[at].id].is(Flags::SECRET));
                bond.field < at
                    && first == second
                    && (first || share(&described[bond.field].label, &described[at].label) >= 0.5)
            };
            let original =
                binding.bonds.iter().filter(is_original).max_by_key(|bond| bond.field).map(|bond| bond.input);
            binding.bonds.extend(
                original.filter(|_| binding.bonds.iter().all(|bond| bond.field != at)).map(|input| by_code(input, at)),
            );
        }
        binding
    }

    /// The one field that is left, unless the input's words name some other.
    fn sole_field(&self, input: &Input, hints: &[Phrase], form: &Form, offered: &[Prospect]) -> Option<usize> {
        let mut fields = self.of_named_sort(input, form);
        fields.retain(|&at| {
            offered[at].is_allowed
                && (self.is_searching()
                    || !self.page.is_search_field(form.fields[at].id)
                    || (form.fields.len() == 1 && self.task.aim == Aim::Enter))
        });
        if fields.len() > 1 {
            fields.retain(|&at| form.fields[at].is_empty(self.page));
        }
        let &[only] = fields.as_slice() else { return None };
        let is_plain_text =
            matches!(input.value.origin, Origin::Quoted(_)) || (input.path.is_some() && self.brief.inputs.len() == 1);
        let has_own_name = matches!(self.task.aim, Aim::Enter | Aim::Change) || !is_plain_text;
        let is_one_of_many =
            input.path.is_some() && form.fields.iter().filter(|field| field.shape == Shape::Text).count() > 1;
        let names_another = (is_one_of_many
            || (has_own_name
                && !form.fields[only].label.is_empty()
                && !(self.progress.is_opened && input.path.is_none())))
            && !hints.is_empty()
            && (is_one_of_many || offered[only].evidence < 0.3);
        let is_place = self.task.aim == Aim::Create
            && input.value.origin == Origin::Plain
            && self.task.subject.as_ref().is_none_or(|subject| !subject.span.contains(&input.words.start));
        (!names_another && (!is_place || offered[only].evidence >= 0.3)).then_some(only)
    }

    /// A row of a query builder: a list that offers the input's name, and then a box for its value.
    fn bind_criterion(&self, input: usize, form: &Form, is_free: &mut [bool], binding: &mut Binding) -> bool {
        let names_column = |field: &Field, hint: &String| {
            field.shape == Shape::List && field.option(self.page, &super::mention::plain(hint)) != OptionMatch::Absent
        };
        let hints = &self.brief.inputs[input].hints;
        let column = form.fields.iter().enumerate().find_map(|(at, field)| {
            Some((
                at,
                hints.iter().find(|hint| {
                    names_column(field, hint)
                        && (field.is_empty(self.page)
                            || field.shows(self.page, &Want::Value(super::mention::plain(hint))))
                })?,
            ))
        });
        let Some((list, name)) = column else { return false };
        let Some(field) =
            (list + 1..form.fields.len()).take(2).find(|&at| is_free[at] && form.fields[at].shape == Shape::Text)
        else {
            return false;
        };
        is_free[field] = false;
        binding.mentions.retain(|mention| mention.field != list);
        binding.mentions.push(Mention::of_option(list, name, Vec::new()));
        binding.bonds.push(Bond {
            input,
            field,
            verdict: Verdict::exact(Outcome::Picked(field)),
            rivals: vec![(form.fields[field].id, 1.0)],
            is_by_elimination: false,
        });
        true
    }
}
