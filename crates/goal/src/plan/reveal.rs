//! Opens the menus, tabs and folded sections that hold what a task needs.

use jev_judge::action::{Action, ActionKind};
use jev_page::{Address, ControlKind, Flags, NodeId};

use super::fill::Fitting;
use super::wanted::{read, share};
use super::{Choice, Move, Planner, Travel};
use crate::requests::Concealed;
use crate::survey::buttons::{Button, Risk, Role};
use crate::survey::forms::Form;
use crate::survey::{caption, destination, outline, place};

impl Planner<'_> {
    /// Stands for pressing a control, wherever it is offered.
    pub(super) fn key(&self, id: NodeId) -> String {
        let page = &**self.page;
        destination(page, id).map(String::from).unwrap_or_else(|| {
            let record = page.record_of(id).map(|record| page.text_of(page.subtree(record), 24));
            format!("{} {} {} {record:?}", place(page), page[id].role, caption(page, id))
        })
    }

    /// None if the move has been made before.
    pub(super) fn travel(&self, travel: Travel) -> Option<Move> {
        (!self.progress.tried.contains(&travel.key)).then_some(Move::Travel(travel))
    }

    /// Each control that would show something, with the texts that it would show.
    pub(super) fn folds(&self) -> Vec<(NodeId, Vec<String>)> {
        let page = &**self.page;
        let Some(concealed) = &self.answers.concealed else {
            self.needs.borrow_mut().concealed = true;
            return Vec::new();
        };
        let unrendered = concealed.iter().filter_map(|part: &Concealed| {
            let find = |node: Option<u32>| page.find(Address { document: part.document, node: node? });
            let named = find(part.named_by).and_then(|id| {
                std::iter::once(id).chain(page.controls_in(id).iter().copied()).find(|&id| page.is_control(id))
            });
            Some((named.or_else(|| self.opener(find(part.previous), find(Some(part.parent))?))?, part.texts.clone()))
        });
        let is_fold = |&id: &NodeId| {
            page[id].is(Flags::CLIPPED)
                && page[id].parent.is_some_and(|parent| !page[parent].is(Flags::CLIPPED))
                && !page.controls_in(id).is_empty()
        };
        let collapsed = page.scoped().filter(is_fold).filter_map(|id| {
            let parent = page[id].parent?;
            let previous =
                page.children(parent).take_while(|&child| child < id).filter(|&child| !page[child].is_text()).last();
            Some((
                self.opener(previous, parent)?,
                page.controls_in(id).iter().map(|&control| caption(page, control)).collect(),
            ))
        });
        let is_safe = |(id, _): &(NodeId, Vec<String>)| {
            let sends = Button::of(page, *id).is_some_and(|button| button.submits || button.role == Role::Commit)
                && page.expanded(*id).is_none();
            self.controls.binary_search(id).is_ok()
                && page.kind(*id) == ControlKind::Pressable
                && !sends
                && Risk::of(&caption(page, *id)).is_none()
                && self.objection(*id).is_none()
        };
        unrendered.chain(collapsed).filter(is_safe).collect()
    }

    /// What unfolds a part is the control just before it, or the item that holds it.
    fn opener(&self, previous: Option<NodeId>, parent: NodeId) -> Option<NodeId> {
        let page = &**self.page;
        let before = previous.and_then(|previous| match page.controls_in(previous) {
            _ if page.is_control(previous) => Some(previous),
            inside if inside.len() <= 2 => inside.last().copied(),
            _ => None,
        });
        before
            .or(page.is_control(parent).then_some(parent))
            .or_else(|| page.controls_in(parent).first().copied().filter(|_| page.controls_in(parent).len() <= 2))
    }

    /// Opens a fold. A menu whose own item leads somewhere is opened by pointing at it.
    pub(super) fn opening(&self, id: NodeId) -> Option<Move> {
        let page = &**self.page;
        let points = destination(page, id).is_some() || page[id].role == "menuitem";
        let hover = || {
            let choices = vec![Choice::exact(Action::new(ActionKind::Hover, Some(id)))];
            self.travel(Travel { choices, key: format!("hover {}", self.key(id)), ..Travel::default() })
                .filter(|_| points)
        };
        let key = format!("{} {}", self.key(id), self.ledger.written.len());
        hover().or_else(|| self.travel(Travel { choices: vec![Choice::click(id)], key, ..Travel::default() }))
    }

    /// Opens the fold with the text that has most merit, given its opener.
    pub(super) fn reveal(&self, merit: impl Fn(NodeId, &str) -> f32) -> Option<Move> {
        let best = |(opener, texts): (NodeId, Vec<String>)| {
            (opener, texts.iter().map(|text| merit(opener, text)).fold(0.0, f32::max))
        };
        let mut folds: Vec<(NodeId, f32)> =
            self.folds().into_iter().map(best).filter(|(_, merit)| *merit > 0.0).collect();
        folds.sort_by(|a, b| b.1.total_cmp(&a.1));
        folds.into_iter().find_map(|(opener, _)| self.opening(opener))
    }

    /// Tabs and folded sections whose content is not in the page until they are opened.
    pub(super) fn unopened(&self, within: NodeId) -> Option<Move> {
        let page = &**self.page;
        let is_shut = |&id: &NodeId| {
            let is_tab = page[id].role == "tab" && !page.is_selected(id) && page.expanded(id) != Some(true);
            let is_folded = page.expanded(id) == Some(false)
                && page.kind(id) == ControlKind::Pressable
                && page[id].attribute("aria-haspopup").is_none();
            page.contains(within, id)
                && (is_tab || is_folded)
                && !page.is_disabled(id)
                && self.objection(id).is_none()
                && page.column_header(id).is_none()
        };
        self.controls.iter().copied().filter(is_shut).take(12).find_map(|id| self.opening(id))
    }

    /// Looks in the rest of a form for the fields that some inputs still lack.
    pub(super) fn reveal_fields(&self, form: &Form, fitting: &Fitting) -> Option<Move> {
        let inputs = fitting.binding.unbound.iter().map(|(input, _)| &self.brief.inputs[*input]);
        let mut names: Vec<_> = inputs
            .flat_map(|input| input.hints.iter().chain(input.path.is_none().then_some(&input.value.text)))
            .map(|hint| read(hint))
            .collect();
        names.extend(
            self.task
                .parts
                .iter()
                .filter(|part| part.is_order)
                .map(|part| read(self.brief.written(part.words.clone()))),
        );
        let around = self.page.ancestors(form.root).take(2).last().unwrap_or(form.root);
        let fits = |opener: NodeId, text: &str| {
            let best = names.iter().map(|name| share(name, &read(text))).fold(0.0, f32::max);
            if best >= 0.5 && self.page.contains(around, opener) && destination(self.page, opener).is_none() {
                best
            } else {
                0.0
            }
        };
        self.reveal(fits).or_else(|| self.unopened(form.root))
    }

    /// The next page of a list, or more of one that grows as it is scrolled.
    pub(super) fn turn_page(&self) -> Option<Move> {
        let page = &**self.page;
        let is_usable = |&id: &NodeId| {
            page.kind(id) == ControlKind::Pressable
                && !page.is_disabled(id)
                && self.objection(id).is_none()
                && !Button::of(page, id).is_some_and(|button| button.submits)
        };
        let is_next = |&id: &NodeId| {
            page[id].attribute("rel") == Some("next") || crate::vocabulary::equals("next-page", &caption(page, id))
        };
        let is_number = |&id: &NodeId| {
            let in_pager = page.ancestors(id).take(3).any(|outer| {
                page[outer].classes().any(|class| class.contains("pagin") || class.contains("pager"))
                    || page[outer].role == "navigation"
            });
            caption(page, id).parse::<u16>().is_ok_and(|number| number > 1)
                && in_pager
                && page[id].attribute("aria-current").is_none()
        };
        let usable = || self.controls.iter().copied().filter(is_usable);
        let go = |action: Action, key: String| {
            self.travel(Travel { choices: vec![Choice::exact(action)], key, ..Travel::default() })
        };
        let click = |id: NodeId| Action::new(ActionKind::Click, Some(id));
        let next = usable().find(is_next).and_then(|id| go(click(id), format!("next {}", outline(page))));
        let scroll = || {
            let pane = page
                .scoped()
                .find(|&id| page.is_partial_list(id))
                .and_then(|list| page.closest(list, |node| node.is(Flags::SCROLLS)))?;
            go(
                Action {
                    direction: Some(jev_judge::action::Direction::Down),
                    ..Action::new(ActionKind::Scroll, Some(pane))
                },
                format!("scroll {}", outline(page)),
            )
        };
        next.or_else(|| usable().filter(is_number).find_map(|id| go(click(id), self.key(id)))).or_else(scroll)
    }
}
