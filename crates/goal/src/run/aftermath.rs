//! Sends a form once, and finds out by reading what came of it.

use std::sync::Arc;
use std::time::Instant;

use jev_operations::Code;
use jev_page::{NodeId, Page, clip};

use super::look::QUIET;
use super::{End, Flow, Run};
use crate::brief::Aim;
use crate::plan::{Choice, Sending, Stop, confirmation};
use crate::report::{EffectKind, EffectState, Obstacle, Reason};
use crate::survey::fields::Want;
use crate::survey::notices::{complaints, plain_complaints, says_success};
use crate::survey::readback::{Expected, fresh_record};
use crate::survey::{caption, outline};

/// How many times in a row a page may ask whether an action was meant.
const MOST_CONFIRMATIONS: usize = 2;

/// A save, with what would prove it.
#[derive(Clone)]
pub struct Save {
    pub effect: usize,
    pub expected: Vec<Expected>,
    /// For each expectation, the input that it comes from.
    pub sources: Vec<Option<usize>>,
    /// Every input that was sent, shown or not.
    pub inputs: Vec<usize>,
    /// The pages as they were before.
    earlier: Vec<Arc<Page>>,
}

impl Run<'_> {
    pub(super) async fn send(&mut self, page: &Arc<Page>, choice: &Choice, sending: Sending) -> Flow<()> {
        self.check_budget()?;
        self.exchanges(true).await?;
        let kind = if sending == Sending::Commit { EffectKind::Commit } else { EffectKind::Advance };
        let effect = self.add_effect(kind, EffectState::Attempted, None);
        self.journey.unproven = (sending == Sending::Commit).then(|| self.save(effect));
        self.keep_partial();
        let sent_before = self.op.effects();
        match self.step(page, choice).await {
            Err(end) if self.op.effects() == sent_before => {
                self.journey.effects.pop();
                self.journey.unproven = None;
                return Err(end);
            }
            // The input may have got through, so only reading can settle it.
            Err(End::Failed(error)) if error.code() == Code::ActionFailed && sending == Sending::Commit => {}
            outcome => outcome?,
        }
        if sending == Sending::Commit {
            return self.follow_save(page, choice.action.target).await;
        }
        self.settle(page, if sending == Sending::Advance { self.settle } else { QUIET }).await?;
        let after = self.read().await?;
        let keeps_step = choice.action.target.is_some_and(|id| shows_same_fields(page, &after, id));
        if sending == Sending::Advance && keeps_step {
            let fallback =
                || Stop::new(Reason::Validation, Obstacle::Validation, "the form did not go on to its next step");
            return Err(complaint(page, &after, true).unwrap_or_else(fallback).into());
        }
        self.journey.effects[effect].status = EffectState::Observed;
        let is_sign_in =
            choice.action.target.is_some_and(|id| crate::vocabulary::begins("enter-site", &caption(page, id)));
        let journey = &mut self.journey;
        if sending == Sending::Query || is_sign_in {
            journey.ledger.written.clear();
            journey.progress.writes = 0;
            journey.progress.has_queried |= !is_sign_in;
        } else {
            // The next step may reuse a field's name for another field.
            journey.ledger.written.iter_mut().for_each(|written| written.key.insert(0, '<'));
            journey.progress.has_advanced = true;
        }
        journey.progress.moves += usize::from(!is_sign_in);
        journey.ends_proven = false;
        Ok(())
    }

    /// Looks for the record of a save that no button of its own made.
    pub(super) async fn verify(&mut self, page: &Arc<Page>) -> Flow<()> {
        let last = self
            .journey
            .effects
            .len()
            .checked_sub(1)
            .filter(|&last| self.journey.effects[last].kind == EffectKind::Advance);
        let effect = last.unwrap_or_else(|| self.add_effect(EffectKind::Commit, EffectState::Attempted, None));
        self.journey.effects[effect].kind = EffectKind::Commit;
        self.journey.seen.retain(|seen| !Arc::ptr_eq(seen, page));
        let mut save = self.save(effect);
        // A wizard's page that only repeats the answers proves nothing.
        if last.is_none() || !says_success(page) {
            save.earlier.push(Arc::clone(page));
        }
        self.journey.unproven = Some(save);
        self.follow_save(page, None).await
    }

    fn save(&self, effect: usize) -> Save {
        let journey = &self.journey;
        let task = &journey.brief.tasks[journey.task];
        let mut save = Save {
            effect,
            expected: Vec::new(),
            sources: Vec::new(),
            inputs: Vec::new(),
            earlier: journey.seen.clone(),
        };
        for written in &journey.ledger.written {
            save.inputs.extend(written.input);
            if let (Want::Value(value), false) = (&written.want, written.is_secret) {
                let identifies = written.is_typed && value.text.chars().filter(|c| c.is_alphanumeric()).count() > 1;
                save.expected.push(Expected {
                    text: value.text.clone(),
                    label: written.label.clone(),
                    identifies,
                    is_essential: task.aim == Aim::Change,
                });
                save.sources.push(written.input);
            }
        }
        let is_renamed = save
            .expected
            .iter()
            .any(|one| ["name", "title"].iter().any(|name| one.label.to_lowercase().contains(name)));
        if let Some(subject) = task
            .subject
            .as_ref()
            .filter(|subject| task.aim == Aim::Change && subject.is_firm && !save.expected.is_empty() && !is_renamed)
        {
            save.expected.push(Expected {
                text: subject.query.text.clone(),
                label: String::new(),
                identifies: true,
                is_essential: true,
            });
            save.sources.push(None);
        }
        save
    }

    async fn follow_save(&mut self, before: &Arc<Page>, pressed: Option<NodeId>) -> Flow<()> {
        self.place_subject();
        let (mut before, mut pressed, mut confirmations) = (Arc::clone(before), pressed, 0);
        let (mut until, mut last, mut changed_at) = (self.op.within(self.settle), None, Instant::now());
        let signs_in = pressed.is_some_and(|id| crate::vocabulary::begins("enter-site", &caption(&before, id)));
        let longest = self.op.patience().max(until);
        let is_last = self.journey.task + 1 == self.journey.brief.tasks.len();
        let has_answered = loop {
            let exchanges = self.exchanges(false).await?;
            let page = self.read().await?;
            let writes =
                || exchanges.iter().filter(|exchange| exchange.method != "GET" && is_same_site(&exchange.host, &page));
            let is_saving = writes().any(|exchange| exchange.status.is_none());
            let refusal = writes().filter_map(|exchange| exchange.status).find(|status| !(200..400).contains(status));
            let now = outline(&page);
            if last.replace(now) != Some(now) || is_saving {
                changed_at = Instant::now();
            }

            let asked = pressed
                .filter(|_| confirmations < MOST_CONFIRMATIONS)
                .and_then(|id| confirmation(&before, &page, id, &self.journey.rules.controls(&page)));
            let is_told = self.journey.brief.tasks[self.journey.task].aim != Aim::Gesture;
            if let Some(id) = asked.filter(|_| is_told && !is_saving && refusal.is_none()) {
                if let Some(stop) = self.journey.rules.objection(&page, &self.journey.brief, id) {
                    return Err(stop.into());
                }
                if self.journey.view.scope.is_some() && !self.is_in_scope(&page, id).await {
                    return Err(Stop::new(
                        Reason::PermissionRequired,
                        Obstacle::Forbidden,
                        "the page asks for a confirmation outside the scope",
                    )
                    .into());
                }
                self.step(&page, &Choice::click(id)).await?;
                (before, pressed, confirmations, until) =
                    (page, Some(id), confirmations + 1, self.op.within(self.settle));
                continue;
            }
            if !is_saving && refusal.is_none() && asked.is_none() && !page.is_busy() {
                let is_refused = complaint(&before, &page, false).is_some();
                if (!is_refused && self.prove(&page))
                    || (is_last && self.is_satisfied().await? && self.accept_callers_word())
                {
                    break true;
                }
            }
            let has_changed = now != outline(&before);
            let is_still = changed_at.elapsed() >= QUIET.min(self.settle)
                && exchanges.iter().all(|exchange| exchange.status.is_some());
            let awaits_record = self.journey.unproven.as_ref().is_some_and(|save| !save.expected.is_empty())
                && page.main().document == before.main().document;
            let is_over = Instant::now() >= if is_saving { longest } else { until }
                || (is_still && (refusal.is_some() || !awaits_record));
            let has_stayed = pressed.is_some_and(|id| shows_same_fields(&before, &page, id));
            let complaint = complaint(&before, &page, is_over && has_stayed)
                .filter(|_| !is_saving && (has_stayed || !says_success(&page)));
            let refused = || {
                Some(Stop::new(
                    Reason::Validation,
                    Obstacle::Validation,
                    format!("the server answered {}", refusal.filter(|status| is_over && (400..500).contains(status))?),
                ))
            };
            if let Some(stop) = complaint.or_else(refused) {
                // A server that failed may have saved all the same.
                self.journey.unproven = self
                    .journey
                    .unproven
                    .take()
                    .filter(|_| refusal.is_some_and(|status| !(400..500).contains(&status)));
                self.journey.task = self.journey.brief.tasks.len();
                return Err(stop.into());
            }
            if is_over {
                // A record that the page drew ahead of a failed request must not prove the save later.
                self.journey
                    .unproven
                    .iter_mut()
                    .filter(|_| refusal.is_some())
                    .for_each(|save| save.earlier.push(Arc::clone(&page)));
                break has_changed && refusal.is_none() && !is_saving;
            }
            self.pause(longest.max(until)).await?;
        };
        self.journey.ledger.written.clear();
        if let Some(save) = &self.journey.unproven {
            self.journey.effects[save.effect].status = EffectState::Unknown;
            self.journey.ends_proven = false;
            if has_answered && (!is_last || save.expected.is_empty()) || save.expected.is_empty() && !is_last {
                (self.journey.unproven, self.journey.has_doubt) =
                    (None, self.journey.has_doubt || !(is_last || signs_in));
            }
        }
        self.finish_task();
        if self.journey.unproven.is_some() { Err(End::Finished) } else { Ok(()) }
    }

    async fn is_in_scope(&self, page: &Page, id: NodeId) -> bool {
        let scoped = self.op.observe(&self.journey.view).await;
        scoped.is_ok_and(|scoped| scoped.find(page.address(id)).is_some_and(|id| scoped.in_scope(id)))
    }

    fn accept_callers_word(&mut self) -> bool {
        self.journey
            .unproven
            .take()
            .into_iter()
            .for_each(|save| self.journey.effects[save.effect].status = EffectState::Observed);
        true
    }

    /// Makes a checkpoint of the unproven save, if the page shows its record.
    fn prove(&mut self, page: &Arc<Page>) -> bool {
        let fresh = self.journey.unproven.as_ref().and_then(|save| fresh_record(page, &save.earlier, &save.expected));
        let Some((fresh, save)) = fresh.and_then(|fresh| Some((fresh, self.journey.unproven.take()?))) else {
            return false;
        };
        self.add_checkpoint(page, &save, &fresh);
        true
    }

    /// Settles a save that an earlier call left unproven, by reading alone.
    pub(super) async fn prove_again(&mut self) -> Flow<bool> {
        let until = self.op.within(self.settle);
        loop {
            let page = self.read().await?;
            if self.prove(&page) || (self.is_satisfied().await? && self.accept_callers_word()) {
                return Ok(true);
            }
            if !self.pause(until).await? {
                return Ok(false);
            }
        }
    }
}

/// Whether the page still offers the fields that stood around a button.
fn shows_same_fields(before: &Page, after: &Page, button: NodeId) -> bool {
    let names = |page: &Page, root: NodeId| {
        page.controls_in(root)
            .iter()
            .filter(|&&id| page.is_field(id))
            .take(60)
            .map(|&id| page[id].attribute("name").map_or_else(|| page.label(id), str::to_owned))
            .collect::<Vec<_>>()
    };
    let (ours, theirs) = (
        names(before, before.form_of(button).or(before.modal()).unwrap_or(0)),
        names(after, after.modal().unwrap_or(0)),
    );
    if ours.is_empty() { outline(before) == outline(after) } else { ours.iter().all(|name| theirs.contains(name)) }
}

/// The complaints that were not there before. Plain lines count only `in_any_words`.
fn complaint(before: &Page, after: &Page, in_any_words: bool) -> Option<Stop> {
    let all = |page: &Page| match complaints(page) {
        marked if marked.is_empty() && in_any_words => plain_complaints(page),
        marked => marked,
    };
    let (old, mut new) = (all(before), all(after));
    new.retain(|(_, text)| old.iter().all(|(_, known)| known != text));
    new.dedup_by(|one, other| one.1.contains(&other.1) || other.1.contains(&one.1));
    let quotes: Vec<String> = new.iter().take(5).map(|(_, text)| clip(text, 2000)).collect();
    Some(Stop::new(Reason::Validation, Obstacle::Validation, quotes.join("\n")).at(new.first()?.0))
}

/// A failed request to an analytics host says nothing of a save; one to the site's own API does.
fn is_same_site(host: &str, page: &Page) -> bool {
    let site = |host: &str| host.rsplit('.').take(2).collect::<Vec<_>>().join(".");
    url::Url::parse(&page.main().url).ok().and_then(|url| url.host_str().map(site)).is_none_or(|own| own == site(host))
}
