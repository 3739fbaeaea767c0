//! The text of one block, escaped so that a parser reads back exactly that text.

/// Markdown's emphases do not nest reliably, so a piece of text has one: the greatest that applies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    #[default]
    Plain,
    Italic,
    Bold,
    Struck,
    Code,
}

impl Style {
    pub(super) fn of(tag: &str) -> Style {
        match tag {
            "em" | "i" => Style::Italic,
            "strong" | "b" => Style::Bold,
            "del" | "s" | "strike" => Style::Struck,
            "code" | "kbd" | "samp" | "tt" | "pre" => Style::Code,
            _ => Style::Plain,
        }
    }
}

struct Piece {
    text: String,
    style: Style,
    link: Option<String>,
    /// The address of an image, whose description is `text`.
    image: Option<String>,
}

#[derive(Default)]
pub(super) struct Line {
    /// Those of the text that is pushed next.
    pub(super) style: Style,
    pub(super) link: Option<String>,
    /// The lines before each `<br>`.
    broken: Vec<Vec<Piece>>,
    pieces: Vec<Piece>,
    needs_space: bool,
}

impl Line {
    pub(super) fn push(&mut self, text: &str) {
        for (at, word) in text.split(|c: char| c.is_whitespace() || c.is_control()).enumerate() {
            self.needs_space |= at > 0;
            if !word.is_empty() {
                self.push_space(self.style);
                self.append(word, self.style, true);
            }
        }
    }

    pub(super) fn push_image(&mut self, description: &str, address: Option<String>) {
        if address.is_none() {
            return self.push(description);
        }
        self.push_space(Style::Plain);
        let text = description.split_whitespace().collect::<Vec<_>>().join(" ");
        self.pieces.push(Piece { text, style: Style::Plain, link: self.link.clone(), image: address });
    }

    /// A space has a style or a link only if both of its neighbours do.
    fn push_space(&mut self, next: Style) {
        if let (true, Some(last)) = (std::mem::take(&mut self.needs_space), self.pieces.last()) {
            let is_linked = last.link == self.link;
            self.append(" ", if is_linked && last.style == next { next } else { Style::Plain }, is_linked);
        }
    }

    fn append(&mut self, text: &str, style: Style, is_linked: bool) {
        let link = self.link.as_ref().filter(|_| is_linked);
        match self.pieces.last_mut() {
            Some(last) if last.style == style && last.link.as_ref() == link && last.image.is_none() => {
                last.text.push_str(text)
            }
            _ => self.pieces.push(Piece { text: text.to_owned(), style, link: link.cloned(), image: None }),
        }
    }

    pub(super) fn ends_in_digit(&self) -> bool {
        !self.needs_space && self.pieces.last().is_some_and(|last| last.text.ends_with(|c: char| c.is_ascii_digit()))
    }

    pub(super) fn break_line(&mut self) {
        if !self.pieces.is_empty() {
            self.broken.push(std::mem::take(&mut self.pieces));
        }
    }

    pub(super) fn take_paragraph(&mut self) -> Vec<String> {
        self.break_line();
        let mut lines: Vec<String> = self.broken.drain(..).map(|pieces| disarmed(write(&pieces, false))).collect();
        for line in lines.iter_mut().rev().skip(1) {
            line.push_str("  ");
        }
        lines
    }

    pub(super) fn take_heading(&mut self, level: u8) -> Option<String> {
        let mut text = write(&std::mem::take(&mut self.pieces), false);
        if text.ends_with('#') {
            text.insert(text.len() - 1, '\\');
        }
        (!text.is_empty()).then(|| format!("{} {text}", "#".repeat(level.into())))
    }

    pub(super) fn into_cell(self) -> String {
        write(&self.pieces, true)
    }
}

/// Escapes what would start a block at the start of a line.
fn disarmed(mut line: String) -> String {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let is_marker = match line.as_bytes()[digits..] {
        [b'#' | b'>' | b'-' | b'+' | b'=' | b':' | b'|', ..] => digits == 0,
        [b'.' | b')'] | [b'.' | b')', b' ', ..] => digits > 0,
        _ => false,
    };
    if is_marker {
        line.insert(digits, '\\');
    }
    line
}

fn write(pieces: &[Piece], in_table: bool) -> String {
    let mut out = String::new();
    for (at, piece) in pieces.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map(|at| &pieces[at]), pieces.get(at + 1));
        let has_same_link = |other: Option<&Piece>| other.is_some_and(|other| other.link == piece.link);
        if piece.link.is_some() && !has_same_link(before) {
            // Or the link would be an image.
            if out.ends_with('!') {
                out.insert(out.len() - 1, '\\');
            }
            out.push('[');
        }
        // No code span can hold these: the first ends a cell, and the second makes a link a definition.
        let breaks_code =
            (in_table && piece.text.contains("\\|")) || (piece.link.is_some() && piece.text.contains("]:"));
        match (&piece.image, piece.style) {
            (Some(address), _) => out.extend(["![", &escaped(&piece.text, in_table), "](", &destination(address), ")"]),
            (_, Style::Code) if !breaks_code => {
                let (fence, gap) = (fence_for(&piece.text, 1), if piece.text.contains('`') { " " } else { "" });
                let code = if in_table { piece.text.replace('|', "\\|") } else { piece.text.clone() };
                out.extend([&fence, gap, &code, gap, &fence]);
            }
            (_, style) => {
                // Inside a word or beside other markup, a parser could take the marks for text.
                let opens = out.is_empty() || out.ends_with([' ', '(', '[']);
                let closes = (piece.link.is_some() && !has_same_link(after))
                    || after.is_none_or(|after| {
                        after.style == Style::Plain && after.text.starts_with([' ', '.', ',', ':', ';', ')', '?', '!'])
                    });
                let mark = match style {
                    Style::Italic if opens && closes => "*",
                    Style::Bold if opens && closes => "**",
                    Style::Struck if opens && closes => "~~",
                    _ => "",
                };
                out.extend([mark, &escaped(&piece.text, in_table), mark]);
            }
        }
        if let (Some(address), false) = (&piece.link, has_same_link(after)) {
            out.extend(["](", &destination(address), ")"]);
        }
    }
    out
}

fn escaped(text: &str, in_table: bool) -> String {
    let mut out = String::with_capacity(text.len());
    let (mut chars, mut before) = (text.chars().peekable(), ' ');
    while let Some(c) = chars.next() {
        let after = chars.peek().copied();
        let is_markup = match c {
            '\\' | '*' | '`' | '[' | ']' | '~' => true,
            '_' => !(before.is_alphanumeric() && after.is_some_and(char::is_alphanumeric)),
            '<' | '&' => after != Some(' '),
            '|' => in_table,
            _ => false,
        };
        out.extend(is_markup.then_some('\\').into_iter().chain([c]));
        before = c;
    }
    out
}

fn destination(address: &str) -> String {
    let mut out = String::with_capacity(address.len());
    for c in address.chars() {
        match c {
            '(' | ')' | '\\' => out.extend(['\\', c]),
            // Only with a semicolon after it can it be an entity.
            '&' if address.contains(';') => out.push_str("\\&"),
            ' ' | '<' | '>' | '|' | '`' => out.push_str(&format!("%{:02X}", c as u8)),
            _ => out.push(c),
        }
    }
    out
}

/// A run of backticks that is longer than any in `code`.
pub(super) fn fence_for(code: &str, shortest: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest + 1))
}
