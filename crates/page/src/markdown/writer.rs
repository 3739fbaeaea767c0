//! Lays blocks out inside list items and quotations.

/// Deeper containers are indented no further, which keeps the size linear.
const DEEPEST: usize = 12;

#[derive(Default)]
pub(super) struct Writer {
    out: String,
    containers: Vec<Container>,
    too_deep: usize,
    /// How many containers the last block stood in, if the innermost was a list item.
    last_item_depth: Option<usize>,
}

struct Container {
    /// What its first line starts with. It is taken when that line is written.
    marker: Option<String>,
    indent: String,
    is_item: bool,
}

impl Writer {
    pub(super) fn open_item(&mut self, number: Option<u32>) {
        let marker = number.map_or("- ".to_owned(), |number| format!("{number}. "));
        self.open(Container { indent: " ".repeat(marker.len()), marker: Some(marker), is_item: true });
    }

    pub(super) fn open_quotation(&mut self) {
        self.open(Container { marker: Some("> ".to_owned()), indent: "> ".to_owned(), is_item: false });
    }

    fn open(&mut self, container: Container) {
        if self.containers.len() < DEEPEST { self.containers.push(container) } else { self.too_deep += 1 }
    }

    pub(super) fn close(&mut self) {
        match self.too_deep.checked_sub(1) {
            Some(left) => self.too_deep = left,
            None => drop(self.containers.pop()),
        }
    }

    pub(super) fn block(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter().peekable();
        let Some(first) = lines.peek() else { return };
        // After a bullet, a rule would swallow the bullet.
        if first == "---" && !self.containers.is_empty() {
            return;
        }
        let begun = self.containers.iter().take_while(|container| container.marker.is_none()).count();
        // A list that starts under a paragraph can start only with a bullet or with 1.
        let follows_tightly = self.last_item_depth.zip(self.containers.get(begun)).is_some_and(|(depth, next)| {
            next.is_item && (matches!(next.marker.as_deref(), Some("- " | "1. ")) || begun + 1 == depth)
        });
        if !self.out.is_empty() && !follows_tightly {
            let indents: String = self.containers[..begun].iter().map(|container| container.indent.as_str()).collect();
            self.out.extend([indents.trim_end(), "\n"]);
        }
        for line in lines {
            for container in &mut self.containers {
                self.out.push_str(container.marker.take().as_ref().unwrap_or(&container.indent));
            }
            if line.is_empty() {
                self.out.truncate(self.out.trim_end_matches(' ').len());
            }
            self.out.extend([&line, "\n"]);
        }
        self.last_item_depth = self.containers.last().filter(|last| last.is_item).map(|_| self.containers.len());
    }

    pub(super) fn finish(mut self) -> String {
        self.out.pop();
        self.out
    }
}
