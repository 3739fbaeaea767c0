//! What a combobox shows as chosen, and taking that away.

use std::sync::Arc;

use jev_language::instruction::{Value, literal};
use jev_page::{Flags, NodeId, Page};

use super::{Chooser, LOADING};
use crate::act::{Control, text};
use crate::requests::Input;
use crate::{Code, Result};

/// Empties a combobox: with its own button if it has one, since deleting the text may leave the choice.
pub async fn clear(control: &Control<'_>) -> Result<()> {
    control.send(&Input::Hover).await?;
    let control = control.loosely().afresh().await?;
    let (page, widget) = (&control.page, control.page.widget_of(control.id));
    let clears = |&id: &NodeId| {
        page.text_count(id) <= 1
            && !page[id].is(Flags::HIDDEN)
            && !page.contains(id, control.id)
            && page.markup_words(id).iter().any(|word| word == "clear")
    };
    let shown: Vec<String> = page.runs(widget).into_iter().map(|run| run.text).collect();
    let sent = match page.subtree(widget).find(clears) {
        Some(button) => control.other(page, button).send(&Input::CLICK).await?,
        None if page.takes_text(control.id) => text::replace(&control, "", false).await?,
        None => return Err(Code::UnsupportedInput.error(format!("{} has no way to be cleared", control.line()))),
    };
    let had_text = page.value(control.id).is_some_and(|value| !value.is_empty());
    let is_empty = |page: &Page, id: NodeId| match had_text && page[id].tag == "input" {
        true => page.value(id).is_some_and(|value| value.is_empty()),
        false => {
            shown.len() <= 1 && page.takes_text(id)
                || page.runs(page.widget_of(id)).into_iter().map(|run| run.text).ne(shown.iter().cloned())
        }
    };
    control.confirm_on_page(&sent, is_empty, "kept its value").await
}

impl Chooser<'_> {
    /// Whether the widget shows a label as its value, or as one of its chips.
    pub(super) fn shows(&self, page: &Page, label: &str, ignores_typed: bool) -> bool {
        let Some(id) = page.find(self.control.address()) else { return false };
        let key = literal(label);
        let says = |text: &str| literal(text) == key || text.split(", ").any(|item| literal(item) == key);
        let in_list = |part: NodeId| {
            page.closest(part, |node| {
                node.has_role(&["listbox", "option", "menu", "log"]) || node.attribute("aria-live").is_some()
            })
            .is_some()
        };
        let in_popup = |part: NodeId| {
            std::ptr::eq(page, &*self.page) && self.popup.options.iter().any(|&option| page.contains(option, part))
        };
        let widget = page.widget_of(id);
        let mut texts = page.subtree(widget).filter(|&part| {
            page[part].has_words() && !page[part].is(Flags::CLIPPED) && !in_list(part) && !in_popup(part)
        });
        let value = page.value(id).filter(|value| !(value.is_empty() || ignores_typed && self.filter.is_some()));
        // A field often shows less of an option than the list does: "Lisbon" for "Lisbon, Portugal".
        let abridges = |value: &String| {
            !std::ptr::eq(page, &*self.before) && (key.starts_with(&literal(value)) || literal(value).contains(&key))
        };
        let changed = |value: &String| self.before.value(self.control.id).as_ref() != Some(value);
        value.is_some_and(|value| says(&value) || (abridges(&value) && changed(&value)))
            || texts.any(|part| says(&page[part].name))
    }

    /// Deselects through the remove button on a value's chip, if there is one.
    pub(super) async fn remove_chip(&mut self, value: &Value) -> Result<bool> {
        let (page, key) = (Arc::clone(&self.before), literal(&value.text));
        let widget = page.widget_of(self.control.id);
        let Some(text) = page.subtree(widget).find(|&part| page[part].has_words() && literal(&page[part].name) == key)
        else {
            return Ok(false);
        };
        let chip = page
            .ancestors(text)
            .take(3)
            .take_while(|&outer| page.text_count(outer) <= 2 && !page.contains(outer, self.control.id))
            .last();
        let removes = |&part: &NodeId| {
            !page.contains(part, text)
                && page.markup_words(part).iter().any(|word| ["remove", "delete", "close"].contains(&word.as_str()))
        };
        let Some(button) = chip.and_then(|chip| page.subtree(chip).find(removes)) else { return Ok(false) };
        self.control.other(&page, button).send(&Input::CLICK).await?;
        match self
            .watch(self.control.op.within(LOADING), |chooser| !chooser.shows(&chooser.page, &value.text, true))
            .await?
        {
            true => Ok(true),
            false => Err(self.control.mismatch("still shows the option")),
        }
    }
}
