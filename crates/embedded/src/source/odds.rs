//! From the log-odds of each candidate to one verdict.

use jev_judge::source::{Candidate, Role, Sort, SourceQuestion};
use jev_judge::{Outcome, Ranked, Tier, Verdict};
use jev_language::datum::only_number;
use jev_language::ordinals::Ordinal;
use jev_page::sources::{Bond, Content, Part};

/// Candidates this far behind the best cannot matter.
const REACH: f32 = 12.0;
/// How many of the best are told apart from one another.
const CONTENDERS: usize = 48;

struct Contender {
    index: usize,
    own: f32,
    /// After what the other fields have taken.
    odds: f32,
    /// Counts only between candidates: a value far from its fellows is no less likely to exist.
    distance: f32,
}

/// A candidate that some field has settled on.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub group: usize,
    pub index: usize,
    pub odds: f32,
}

pub(super) struct Odds<'a> {
    question: &'a SourceQuestion,
    contenders: Vec<Contender>,
}

impl<'a> Odds<'a> {
    pub fn new(question: &'a SourceQuestion, scores: Vec<f32>) -> Self {
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let near = question.fits.iter().zip(scores).filter(|(_, odds)| *odds > top - REACH);
        let mut contenders: Vec<Contender> =
            near.map(|(fit, own)| Contender { index: fit.index, own, odds: own, distance: 0.0 }).collect();
        contenders.sort_by(|one, other| other.own.total_cmp(&one.own));
        contenders.truncate(CONTENDERS);
        // "The message at the top" is the first of those that could be meant.
        let is_topmost = question.want.terms().any(|term| term.place == Some(Ordinal::FromStart(1)));
        let likely = contenders.iter_mut().filter(|contender| is_topmost && contender.own > (top - 2.5).max(0.0));
        if let Some(first) = likely.min_by_key(|contender| contender.index) {
            first.own += 4.0;
            first.odds = first.own;
        }
        Odds { question, contenders }
    }

    fn option(&self, index: usize) -> &'a Candidate {
        &self.question.candidates.options[index]
    }

    /// The candidate that is surely the answer.
    pub fn settled(&self) -> Option<Claim> {
        let verdict = self.verdict();
        let index = verdict.picked().filter(|_| verdict.confidence >= 0.8)?;
        self.contenders.iter().find(|contender| contender.index == index).map(|contender| Claim {
            group: self.question.want.group,
            index,
            odds: contender.own,
        })
    }

    /// Takes account of what other fields have settled among the same candidates.
    pub fn heed(&mut self, fellows: &[Claim]) {
        let (question, page) = (self.question, &self.question.candidates.page);
        let options = &question.candidates.options;
        let is_free =
            |index: usize| fellows.iter().all(|claim| !options[claim.index].source.overlaps(&options[index].source));
        let is_main = |option: &Candidate| {
            option.fill > 0.9
                && option.source.part == Part::Whole
                && option.source.content == Content::Text
                && !option.source.is_label
                && !option.setting.is_furniture
        };
        let mut left = question
            .fits
            .iter()
            .map(|fit| fit.index)
            .filter(|&index| options[index].role == Role::Column && is_main(&options[index]) && is_free(index));
        let last = left.next().filter(|&index| {
            left.next().is_none() && question.want.is_required && options[index].bond < Bond::Declared
        });
        // The last column is the last field, unless the field is a sort of thing that its looks would have shown.
        let is_open = !question.want.concepts().or_broader().has("person company status location contact date job");
        let is_alone = question.want.group == 0;
        for contender in &mut self.contenders {
            let option = &options[contender.index];
            let is_taken = fellows.iter().any(|claim| {
                (claim.index == contender.index
                    || (option.looks.has("text") && options[claim.index].samples == option.samples))
                    && claim.odds > contender.own + 0.5
                    && contender.own < 6.0
            });
            let is_last = last == Some(contender.index)
                && question.want.sort == Sort::Text
                && option.looks.has("text")
                && is_open
                && (!fellows.is_empty() || is_alone);
            contender.odds = contender.own - 6.0 * f32::from(is_taken) + 4.0 * f32::from(is_last);
            let own = fellows.iter().filter(|claim| claim.group == question.want.group && option.role == Role::Value);
            let between = |claim: &Claim| {
                let around = page
                    .ancestors(option.source.owner)
                    .find(|&outer| page.contains(outer, options[claim.index].source.owner));
                page.text_count(around.unwrap_or(0))
            };
            let texts = own.map(between).min();
            contender.distance = texts.map_or(0.0, |texts| 1.5 * (texts.max(10) as f32).ln());
            // What a card shows without a label is likelier to be one of its fields.
            contender.odds += f32::from(
                texts.is_some_and(|texts| texts <= 14) && option.bond < Bond::Declared && contender.own > 0.0,
            );
        }
    }

    /// Whether picking either would give the same.
    fn agree(&self, one: &Candidate, other: &Candidate) -> bool {
        let numbers = |option: &Candidate| {
            option.samples.iter().map(|value| only_number(value).map(|number| number.value)).collect::<Vec<_>>()
        };
        match (one.role, &self.question.want.sort) {
            (Role::List, _) => {
                one.source.nodes == other.source.nodes
                    && one.list.as_ref().map(|list| list.1) == other.list.as_ref().map(|list| list.1)
            }
            // A check watches one place, and like values in other records are still other places.
            (_, Sort::Any)
                if one.repeats && other.repeats && self.question.fits.iter().all(|fit| fit.record_named < 1.0) =>
            {
                false
            }
            (_, Sort::Any) if one.looks.has("number") && other.looks.has("number") => numbers(one) == numbers(other),
            (Role::Column, _) if !one.source.overlaps(&other.source) => false,
            (_, Sort::Number) => numbers(one) == numbers(other),
            _ => one.samples == other.samples,
        }
    }

    pub fn verdict(&self) -> Verdict {
        let mut ranked: Vec<&Contender> = self.contenders.iter().collect();
        ranked.sort_by(|one, other| (other.odds - other.distance).total_cmp(&(one.odds - one.distance)));
        let Some(&best) = ranked.first() else { return Verdict::new(Outcome::NoneFits, 1.0, Tier::Embedded) };
        let mut distinct: Vec<&Contender> = Vec::new();
        for contender in ranked {
            let option = self.option(contender.index);
            // A text and a part of it are one place on the page, not rivals.
            let is_same_place = |other: &Candidate| option.role != Role::List && other.source.overlaps(&option.source);
            if !distinct
                .iter()
                .map(|kept| self.option(kept.index))
                .any(|kept| is_same_place(kept) || self.agree(kept, option))
            {
                distinct.push(contender);
            }
        }
        let weight =
            |contender: &Contender| f64::from(contender.odds - contender.distance - best.odds + best.distance).exp();
        // Many poor candidates do not add up to one good rival.
        let total: f64 = distinct.iter().take(4).map(|contender| weight(contender)).sum();
        let exists = 1.0 / (1.0 + f64::from(-best.odds).exp());
        let ranking = distinct
            .iter()
            .take(5)
            .map(|each| Ranked { index: each.index, probability: exists * weight(each) / total });
        let (outcome, confidence) = match () {
            () if exists < 0.5 => (Outcome::NoneFits, 1.0 - exists),
            // Another judge may still tell them apart.
            () if 1.0 / total <= 0.55 => (Outcome::Ambiguous, 0.5),
            () => (Outcome::Picked(best.index), exists / total),
        };
        Verdict { ranking: ranking.collect(), ..Verdict::new(outcome, confidence, Tier::Embedded) }
    }
}
