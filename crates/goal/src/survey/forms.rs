//! Fields grouped with the buttons that send them, whether or not a `<form>` says so.

use std::collections::{BTreeMap, HashMap};

use jev_page::{Flags, NodeId, Page};

use super::buttons::{Button, Role};
use super::fields::{Field, Shape, fields};
use super::gates::is_in_captcha;

/// More rows with fields than this make a list of records, and no form.
const MOST_ROWS: usize = 40;

#[derive(Debug, Clone)]
pub struct Form {
    pub root: NodeId,
    pub fields: Vec<Field>,
    pub buttons: Vec<Button>,
    /// It narrows what is shown, and saves nothing.
    pub is_query: bool,
}

/// The forms made of `controls`. With `within`, only the fields of that record count.
pub fn forms(page: &Page, controls: &[NodeId], within: Option<NodeId>) -> Vec<Form> {
    let is_usable = |&id: &NodeId| {
        let is_unseen = page[id].is(Flags::CLIPPED) && page.takes_text(id);
        page.is_field(id)
            && !page.is_disabled(id)
            && !is_unseen
            && within.is_none_or(|record| page.contains(record, id))
            && !is_in_captcha(page, id)
    };
    let mut usable: Vec<NodeId> = controls.iter().copied().filter(is_usable).collect();
    let is_in_row = |&id: &NodeId| page.column_header(id).is_some();
    if usable.iter().copied().filter(is_in_row).count() > MOST_ROWS {
        usable.retain(|id| !is_in_row(id));
    }
    let mut finder = Finder { page, controls, buttons: HashMap::new() };
    let mut by_root: BTreeMap<NodeId, Vec<NodeId>> = BTreeMap::new();
    for id in usable {
        by_root.entry(page.form_of(id).unwrap_or_else(|| finder.sending_root(id))).or_default().push(id);
    }
    // Without a <form>, a field with a button of its own still belongs to the form around it.
    for root in by_root.keys().copied().rev().collect::<Vec<_>>() {
        let is_part =
            page.form_of(root).is_none() && !finder.buttons_in(root).iter().any(|button| button.role == Role::Ask);
        let outer = by_root.keys().copied().rfind(|&outer| outer < root && outer != 0 && page.contains(outer, root));
        if let Some(outer) = outer.filter(|_| is_part && page.closest(root, |node| node.role == "dialog").is_none()) {
            let inner = by_root.remove(&root).unwrap_or_default();
            by_root.entry(outer).and_modify(|ids| {
                ids.extend(inner);
                ids.sort_unstable()
            });
        }
    }
    let form = |(root, ids): (NodeId, Vec<NodeId>)| {
        let mut buttons = finder.buttons_in(root).to_vec();
        let fields = fields(page, &ids);
        let only_searches = fields.iter().all(|field| field.shape == Shape::Text && page.is_search_field(field.id));
        if !buttons.iter().any(|button| button.goes_forward() && button.role != Role::Other) && !only_searches {
            // A dialog's footer or a page's toolbar may hold the button.
            let outer = finder.sending_root(root);
            let is_free = |button: &&Button| {
                page.form_of(button.id).is_none() && matches!(button.role, Role::Commit | Role::Advance)
            };
            let submits = buttons.iter().any(|button| button.submits);
            buttons
                .extend(finder.buttons_in(outer).iter().filter(is_free).filter(|_| outer != root && !submits).cloned());
        }
        let has = |role| buttons.iter().any(|button| button.role == role);
        let applies =
            |button: &Button| button.role != Role::Commit || button.caption.to_lowercase().starts_with("apply");
        let is_get = page[root].attribute("method").is_some_and(|method| method.eq_ignore_ascii_case("get"));
        let is_query = page[root].role == "search"
            || ((is_get || has(Role::Ask) || only_searches)
                && !has(Role::Advance)
                && !has(Role::SignIn)
                && buttons.iter().all(applies));
        Form { root, fields, buttons, is_query }
    };
    by_root.into_iter().map(form).collect()
}

struct Finder<'a> {
    page: &'a Page,
    controls: &'a [NodeId],
    buttons: HashMap<NodeId, Vec<Button>>,
}

impl Finder<'_> {
    fn buttons_in(&mut self, root: NodeId) -> &[Button] {
        let (page, controls) = (self.page, self.controls);
        let inside =
            &controls[controls.partition_point(|&id| id < root)..controls.partition_point(|&id| id < page[root].end)];
        self.buttons.entry(root).or_insert_with(|| inside.iter().filter_map(|&id| Button::of(page, id)).collect())
    }

    /// The nearest element around a node that holds a button to send it with.
    fn sending_root(&mut self, id: NodeId) -> NodeId {
        let page = self.page;
        let is_end =
            |outer: NodeId| page[outer].has_role(&["dialog", "alertdialog", "main", "navigation", "banner", "search"]);
        let sends = |button: &Button| button.goes_forward() && page.form_of(button.id).is_none();
        page.ancestors(id).find(|&outer| is_end(outer) || self.buttons_in(outer).iter().any(sends)).unwrap_or(0)
    }
}
