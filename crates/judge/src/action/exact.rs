//! The exact tier: a step that names its target literally is settled by code.

use jev_language::instruction::{Intent, Origin, Phrase, Reading, Step};
use jev_page::{ControlKind, Flags, NodeId, Page};

use super::fit::direction_of;
use super::names::{Directness, Names, is_exactly};
use super::{Action, ActionKind, Misfit, fit};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Exact {
    Found(Action),
    /// The name fits several elements equally well. No judge may guess between them.
    Ambiguous(Vec<Action>),
    /// The named element cannot take the step. No judge may pick another in its place.
    Refused(NodeId, Misfit),
    /// Nothing bears the name.
    Nothing,
}

impl Exact {
    /// Whether the judges should still be asked: the name may only say where the target is, or an option may be reworded.
    pub fn leaves_room(&self, page: &Page) -> bool {
        match self {
            Exact::Refused(id, Misfit::NoSuchOption(_) | Misfit::NoValue(_)) if !page.is_control(*id) => true,
            Exact::Refused(_, Misfit::NoSuchOption(value)) => matches!(value.origin, Origin::Plain | Origin::Described),
            other => *other == Exact::Nothing,
        }
    }
}

/// Orders the ways in which a step fits; the least wins, and a tie is ambiguous.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    behind_dialog: bool,
    /// "Press Enter" means the key and "Press Delete" the button, if there is one.
    is_bare_key: bool,
    /// Which of the phrase's namings fitted; the most literal is first.
    naming: usize,
    directness: Directness,
    other_role: bool,
    unusable: bool,
    unseen: bool,
    outside_overlay: bool,
}

type Found = (Rank, NodeId, Result<Action, Misfit>);

pub fn exact(page: &Page, step: &Step) -> Exact {
    let controls = Names::of_controls(page);
    let mut found: Vec<Found> = step.readings.iter().flat_map(|reading| named(page, &controls, reading)).collect();
    found.extend(step.readings.iter().flat_map(|reading| unnamed(page, reading)));
    if found.iter().all(|(rank, _, fitted)| rank.behind_dialog || fitted.is_err()) {
        let rest = Names::of_the_rest(page);
        found.extend(step.readings.iter().flat_map(|reading| named(page, &rest, reading)));
    }
    let Some(best) = found.iter().map(|(rank, ..)| *rank).min() else { return Exact::Nothing };
    found.retain(|(rank, ..)| *rank == best);
    let mut actions: Vec<Action> = Vec::new();
    for (_, id, fitted) in found {
        match fitted {
            Err(misfit) => return Exact::Refused(id, misfit),
            Ok(action) if actions.iter().take(8).any(|known| is_same(page, known, &action)) => {}
            Ok(action) => actions.push(action),
        }
    }
    if actions.iter().any(|action| action.kind == ActionKind::Drag) {
        return with_destination(page, step, &controls, actions);
    }
    if actions.len() == 1 { Exact::Found(actions.remove(0)) } else { Exact::Ambiguous(actions) }
}

fn named(page: &Page, names: &Names, reading: &Reading) -> Vec<Found> {
    let mut found = Vec::new();
    for (position, naming) in reading.target.iter().flat_map(|target| target.namings.iter().enumerate()) {
        for (id, directness) in
            names.bearing(naming).filter(|&(id, directness)| may_take(page, reading, id, directness))
        {
            let fitted = fit(page, reading, id);
            let other_role = naming.noun.is_some_and(|noun| !is_exactly(page, id, noun));
            let rank =
                Rank { naming: position, directness, other_role, unusable: fitted.is_err(), ..rank_of(page, id) };
            found.extend((fitted != Err(Misfit::Unfit)).then_some((rank, id, fitted)));
        }
    }
    found
}

fn rank_of(page: &Page, id: NodeId) -> Rank {
    let in_overlay = || {
        let popup = page.closest(id, |node| node.has_role(&["dialog", "alertdialog"]));
        popup.is_some_and(|popup| page.closest(popup, |node| node.is(Flags::FIXED)).is_some())
    };
    Rank {
        behind_dialog: page.is_blocked(id),
        is_bare_key: false,
        naming: 0,
        directness: Directness::Name,
        other_role: false,
        unusable: false,
        unseen: page[id].is(Flags::ARIA_HIDDEN | Flags::CLIPPED),
        outside_overlay: !in_overlay(),
    }
}

/// Plain text can be pointed at, but is clicked only where something listens.
fn may_take(page: &Page, reading: &Reading, id: NodeId, directness: Directness) -> bool {
    match (directness, reading.intent) {
        (Directness::Name | Directness::Alias, _) => true,
        (Directness::Option, intent) => intent == Intent::Select && reading.value.is_none(),
        (directness, _) if reading.value.is_some() => directness == Directness::Container,
        (_, Intent::Click | Intent::Expand | Intent::Collapse | Intent::Select) => {
            let reacts = |outer: NodeId| page[outer].is(Flags::POINTER | Flags::LISTENS) && page[outer].tag != "body";
            let mut around = std::iter::once(id).chain(page.ancestors(id)).take(5);
            let in_field = page.closest(id, |node| node.tag == "label" || node.is(Flags::EDITABLE)).is_some();
            page.controls_in(id).is_empty() && !in_field && around.any(reacts)
        }
        (_, Intent::Press | Intent::Focus) => page[id].is(Flags::TABBABLE),
        _ => true,
    }
}

/// Readings with no target: the page, the focus, or the only element of its kind.
fn unnamed(page: &Page, reading: &Reading) -> Vec<Found> {
    let only_of = |fits: &dyn Fn(NodeId) -> bool| -> Vec<Found> {
        let rank = |id: NodeId| Rank { naming: usize::MAX, ..rank_of(page, id) };
        let fitted = page.controls().filter(|&id| fits(id)).map(|id| (rank(id), id, fit(page, reading, id)));
        fitted.filter(|(_, _, fitted)| fitted.is_ok()).collect()
    };
    let anywhere = Rank { behind_dialog: false, outside_overlay: false, ..rank_of(page, 0) };
    match (reading.intent, &reading.target) {
        (_, Some(_)) => Vec::new(),
        (Intent::Press, _) => {
            let is_only_a_key = !matches!(reading.key.as_deref(), Some("Delete" | "Home" | "End" | "Insert"))
                && reading.key.as_ref().is_some_and(|key| key.len() > 1);
            let rank = Rank { is_bare_key: !is_only_a_key, ..anywhere };
            let focus = page.focused().filter(|&id| page.is_control(id));
            vec![(rank, 0, Ok(Action { key: reading.key.clone(), ..Action::new(ActionKind::Press, focus) }))]
        }
        (Intent::Upload, _) => only_of(&|id| page.kind(id) == ControlKind::File),
        (Intent::Search, _) if !has_place(reading) => only_of(&|id| page.is_search_field(id)),
        (intent, _) => {
            let scroll = |direction| Action {
                direction: Some(direction),
                ..Action::new(ActionKind::Scroll, Some(page.main_pane()))
            };
            direction_of(intent).map(|direction| (anywhere, 0, Ok(scroll(direction)))).into_iter().collect()
        }
    }
}

/// Whether plain words may go on to say where to search, as in `search for lamps in the catalogue`.
fn has_place(reading: &Reading) -> bool {
    let plain = reading.value.iter().filter(|value| value.origin == Origin::Plain);
    plain.flat_map(|value| value.text.split(' ')).any(|word| matches!(word, "in" | "using" | "on" | "under"))
}

/// Whether two actions do the same: on one element, on a wrapper and its content, or through links to one address.
pub(super) fn is_same(page: &Page, one: &Action, other: &Action) -> bool {
    let (Some(a), Some(b)) = (one.target, other.target) else { return one == other };
    let leads_somewhere = |id: NodeId| {
        page[id].attribute("href").is_some_and(|href| {
            !href.starts_with("javascript:") && !href.ends_with('#') && href != "#!" && !href.is_empty()
        })
    };
    let in_one_record = page.record_of(a) == page.record_of(b)
        || [a, b].iter().any(|&id| page.closest(id, |node| node.role == "row").is_none());
    // Like records whose links share an address tell them apart by script, so each link is its own.
    let record_shape = |id: NodeId| {
        page.record_of(id)
            .filter(|&record| page.text_count(record) > page.text_count(id))
            .map(|record| page.shape(record))
    };
    let in_like_records =
        page.record_of(a) != page.record_of(b) && record_shape(a).is_some() && record_shape(a) == record_shape(b);
    let same_link = !in_like_records
        && one.kind == ActionKind::Click
        && leads_somewhere(a)
        && page[a].attribute("href").is_some_and(|href| {
            page.link_target(a).map_or(Some(href) == page[b].attribute("href"), |url| Some(url) == page.link_target(b))
        })
        && in_one_record;
    let fields_in = |id: NodeId| page.controls_in(id).iter().filter(|&&inner| page.is_field(inner)).count();
    let nested = (page.contains(a, b) || page.contains(b, a))
        && (page.text_count(a) == page.text_count(b) || (one.value.is_some() && fields_in(a) == fields_in(b)));
    Action { target: other.target, ..one.clone() } == *other && (a == b || nested || same_link)
}

fn with_destination(page: &Page, step: &Step, controls: &Names, mut drags: Vec<Action>) -> Exact {
    if drags.len() > 1 {
        return Exact::Ambiguous(drags);
    }
    let rest = Names::of_the_rest(page);
    let source = drags.remove(0);
    let is_source = |phrase: &Phrase| {
        let mut bearers = phrase.namings.iter().flat_map(|naming| controls.bearing(naming).chain(rest.bearing(naming)));
        bearers.any(|(id, _)| Some(id) == source.target)
    };
    let readings = step.readings.iter().filter(|reading| reading.target.as_ref().is_some_and(is_source));
    for naming in readings.flat_map(|reading| &reading.destination).flat_map(|destination| &destination.namings) {
        let mut places: Vec<NodeId> =
            controls.bearing(naming).chain(rest.bearing(naming)).map(|(id, _)| page.drop_zone(id)).collect();
        places.sort_unstable();
        places.dedup_by(|inner, outer| page.contains(*outer, *inner));
        let mut drags: Vec<Action> =
            places.into_iter().map(|place| Action { destination: Some(place), ..source.clone() }).collect();
        match drags.len() {
            0 => {}
            1 => return Exact::Found(drags.remove(0)),
            _ => return Exact::Ambiguous(drags),
        }
    }
    Exact::Nothing
}
