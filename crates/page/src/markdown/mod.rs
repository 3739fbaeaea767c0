//! A page as Markdown: CommonMark, with GitHub's tables and strikethrough. The page's text never becomes markup.

mod inline;
mod table;
#[cfg(test)]
mod tests;
mod writer;

use std::ops::Range;

use url::Url;

use crate::{Checked, ControlKind, Flags, NodeId, Page};
use inline::{Line, Style};
use writer::Writer;

/// Elements that start a paragraph of their own even where a style sheet has made them inline.
const ALWAYS_BLOCKS: &[&str] = &["heading", "paragraph", "blockquote", "row"];

/// The subtrees of `roots`, without those that `skips` picks.
pub fn render(page: &Page, roots: impl IntoIterator<Item = NodeId>, skips: &dyn Fn(NodeId) -> bool) -> String {
    let mut writer = Writer::default();
    for root in roots {
        Renderer { page, skips, line: Line::default(), writer: Some(&mut writer), heading: None }
            .run(page.subtree(root));
    }
    writer.finish()
}

struct Renderer<'a> {
    page: &'a Page,
    skips: &'a dyn Fn(NodeId) -> bool,
    line: Line,
    /// None in a table's cell, where everything stays on one line.
    writer: Option<&'a mut Writer>,
    heading: Option<u8>,
}

/// An element whose end is still to come.
struct Open {
    id: NodeId,
    part: Part,
    /// The style and link around it.
    outer: (Style, Option<String>),
    /// For an ordered list, the number of its next item.
    number: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Inline,
    Block,
    Heading,
    /// A list item or a quotation.
    Container,
}

impl Renderer<'_> {
    /// A loop, not recursion: a page can nest deeper than the stack.
    fn run(mut self, nodes: Range<NodeId>) -> Line {
        let page = self.page;
        let mut open: Vec<Open> = Vec::new();
        let mut id = nodes.start;
        loop {
            while let Some(ended) = open.pop_if(|last| page[last.id].end <= id) {
                self.leave(ended);
            }
            if id >= nodes.end {
                self.end_block();
                return self.line;
            }
            if (self.skips)(id) || self.write_whole(id) {
                id = page[id].end;
            } else {
                let entered = self.enter(id, &mut open);
                open.push(entered);
                id += 1;
            }
        }
    }

    /// Writes a node that is not walked into, if it is one.
    fn write_whole(&mut self, id: NodeId) -> bool {
        let (page, node) = (self.page, &self.page[id]);
        match node.tag.as_str() {
            "" => self.line.push(&node.name),
            _ if node.is(Flags::HIDDEN) => return false,
            "br" if self.writer.is_none() || self.heading.is_some() => self.line.push(" "),
            "br" => self.line.break_line(),
            "img" if node.name.is_empty() => {}
            "img" => self.line.push_image(&node.name, self.address(id, "src")),
            "hr" => self.block(["---".to_owned()]),
            "input" | "textarea" | "select" => self.line.push(&format!(" {} ", shown_by_field(page, id))),
            "pre" if self.writer.is_some() && self.heading.is_none() => self.block(self.fenced(id)),
            _ if node.role == "link" && self.is_permalink(id) => {}
            _ => {
                let is_table = self.writer.is_some() && (node.tag == "table" || node.has_role(&["table", "grid"]));
                let Some(table) = is_table.then(|| table::lines(page, id, self.skips)).flatten() else { return false };
                self.block(table.caption);
                self.block(table.rows);
            }
        }
        true
    }

    fn enter(&mut self, id: NodeId, open: &mut [Open]) -> Open {
        let node = &self.page[id];
        let is_item = node.role == "listitem";
        let part = match node.role.as_str() {
            _ if !node.is(Flags::BLOCK) && !is_item && !node.has_role(ALWAYS_BLOCKS) => Part::Inline,
            _ if self.writer.is_none() || self.heading.is_some() => Part::Block,
            "heading" => Part::Heading,
            "listitem" | "blockquote" => Part::Container,
            _ => Part::Block,
        };
        self.border(id, part);
        match (part, &mut self.writer) {
            (Part::Heading, _) => self.heading = Some(self.page.heading_level(id).unwrap_or(2).clamp(1, 6)),
            (Part::Container, Some(writer)) if is_item => {
                let list = open.iter_mut().rev().take(3).find(|outer| self.page[outer.id].role == "list");
                writer.open_item(list.and_then(|list| list.number.replace(list.number? + 1)));
            }
            (Part::Container, Some(writer)) => writer.open_quotation(),
            _ => {}
        }
        let outer = (self.line.style, self.line.link.clone());
        self.line.style = self.line.style.max(Style::of(&node.tag));
        if node.tag == "a" {
            self.line.link = self.address(id, "href");
        }
        // Run together, an exponent would make another number.
        if node.tag == "sup" && self.line.ends_in_digit() && self.page.text_count(id) > 0 {
            self.line.push("^");
        }
        let start = || node.attribute("start").and_then(|start| start.parse().ok()).filter(|&start| start < 1 << 24);
        Open { id, part, outer, number: (node.tag == "ol").then(|| start().unwrap_or(1)) }
    }

    fn leave(&mut self, Open { id, part, outer, .. }: Open) {
        if part == Part::Heading {
            self.end_block();
            self.heading = None;
        }
        self.border(id, part);
        if let (Part::Container, Some(writer)) = (part, &mut self.writer) {
            writer.close();
        }
        (self.line.style, self.line.link) = outer;
    }

    /// What the start or the end of an element does to the text before it.
    fn border(&mut self, id: NodeId, part: Part) {
        match part {
            Part::Inline if self.page[id].role == "button" => self.line.push(" "),
            Part::Inline => {}
            _ if self.writer.is_none() || self.heading.is_some() => self.line.push(" "),
            _ => self.end_block(),
        }
    }

    fn end_block(&mut self) {
        let Some(writer) = &mut self.writer else { return };
        match self.heading {
            Some(level) => writer.block(self.line.take_heading(level)),
            None => writer.block(self.line.take_paragraph()),
        }
    }

    fn block(&mut self, lines: impl IntoIterator<Item = String>) {
        self.end_block();
        if let Some(writer) = &mut self.writer {
            writer.block(lines);
        }
    }

    /// Absolute, without credentials, and only of a kind that a reader can follow.
    fn address(&self, id: NodeId, attribute: &str) -> Option<String> {
        let base = Url::parse(&self.page.frames[self.page[id].frame].base).ok();
        let mut url = Url::options().base_url(base.as_ref()).parse(self.page[id].attribute(attribute)?).ok()?;
        // These fail only on URLs that cannot hold credentials.
        let _ = (url.set_username(""), url.set_password(None));
        matches!(url.scheme(), "http" | "https" | "mailto" | "tel").then(|| url.into())
    }

    /// The `¶` or `#` that documentation puts beside a heading.
    fn is_permalink(&self, id: NodeId) -> bool {
        // Icon fonts keep their glyphs in the private use area.
        let is_sign = |c: char| matches!(c, '¶' | '#' | '§' | '🔗' | '\u{200b}' | '\u{e000}'..='\u{f8ff}');
        let is_sign = |text: String| !text.is_empty() && text.chars().all(is_sign);
        self.page[id].attribute("href").is_some_and(|href| href.contains('#'))
            && is_sign(self.page.text_of(self.page.subtree(id), 8))
    }

    fn fenced(&self, pre: NodeId) -> Vec<String> {
        let page = self.page;
        let (mut code, mut last_text, mut id) = (String::new(), None, pre + 1);
        while id < page[pre].end {
            let node = &page[id];
            if (self.skips)(id) || node.tag == "button" {
                id = node.end;
                continue;
            }
            if node.tag == "br" {
                code.push('\n');
            } else if node.is_text() {
                let is_new_line = last_text.is_some_and(|last| page.breaks_line(last, id));
                if is_new_line && !code.ends_with('\n') && !node.name.starts_with('\n') {
                    code.push('\n');
                }
                code.push_str(&node.name);
                last_text = Some(id);
            }
            id += 1;
        }
        let code = code.replace("\r\n", "\n").replace('\r', "\n");
        let code = code.trim_start_matches('\n').trim_end();
        if code.is_empty() {
            return Vec::new();
        }
        let fence = inline::fence_for(code, 3);
        let opening = format!("{fence}{}", language(page, pre).unwrap_or_default());
        std::iter::once(opening).chain(code.split('\n').map(str::to_owned)).chain([fence]).collect()
    }
}

/// As highlighters mark it: on the block, on the `<code>` in it, or on a wrapper.
fn language(page: &Page, pre: NodeId) -> Option<&str> {
    let near = std::iter::once(pre).chain(page.children(pre).take(2)).chain(page.ancestors(pre).take(2));
    let mut named = near.flat_map(|id| {
        let prefixes = ["language-", "lang-", "highlight-source-", "highlight-"];
        let classes =
            page[id].classes().filter_map(move |class| prefixes.iter().find_map(|start| class.strip_prefix(start)));
        page[id].attribute("data-language").into_iter().chain(classes)
    });
    let is_name =
        |name: &&str| name.len() <= 30 && name.chars().all(|c| c.is_ascii_alphanumeric() || "+#-_.".contains(c));
    named.find(is_name).filter(|name| !matches!(*name, "default" | "none"))
}

fn shown_by_field(page: &Page, id: NodeId) -> String {
    match (page.kind(id), page.checked(id)) {
        (ControlKind::Pressable, _) => page.name(id),
        (_, Some(Checked::Yes)) => "☑".to_owned(),
        (_, Some(_)) => "☐".to_owned(),
        _ => page.value(id).unwrap_or_default(),
    }
}
