//! Keys and chords as people write them, in Playwright's spelling.

const MODIFIERS: &[(&str, &[&str])] = &[
    ("Control", &["ctrl", "control"]),
    ("Shift", &["shift"]),
    ("Alt", &["alt", "option", "opt"]),
    ("Meta", &["meta", "cmd", "command", "win"]),
    ("ControlOrMeta", &["controlormeta", "mod"]),
];

const KEYS: &[(&str, &[&str])] = &[
    ("Enter", &["enter", "return"]),
    ("Escape", &["escape", "esc"]),
    ("Tab", &["tab"]),
    ("Space", &["space", "spacebar"]),
    ("Backspace", &["backspace"]),
    ("Delete", &["delete", "del"]),
    ("Insert", &["insert"]),
    ("Home", &["home"]),
    ("End", &["end"]),
    ("PageUp", &["pageup", "pgup"]),
    ("PageDown", &["pagedown", "pgdn"]),
    ("ArrowUp", &["arrowup", "uparrow", "up"]),
    ("ArrowDown", &["arrowdown", "downarrow", "down"]),
    ("ArrowLeft", &["arrowleft", "leftarrow", "left"]),
    ("ArrowRight", &["arrowright", "rightarrow", "right"]),
    ("ContextMenu", &["contextmenu"]),
];

/// `ctrl + shift + k` gives `Control+Shift+K`. None when the text is not a key.
pub fn chord(text: &str) -> Option<String> {
    let mut rest = text.trim().to_lowercase();
    let mut parts = Vec::new();
    while let Some((name, after)) = leading_modifier(&rest) {
        parts.push(name.to_owned());
        rest = after.to_owned();
    }
    let joined: String = rest.split_whitespace().collect();
    let named = KEYS.iter().chain(MODIFIERS).find(|(_, spellings)| spellings.contains(&joined.as_str()));
    let is_function_key =
        joined.strip_prefix('f').and_then(|n| n.parse::<u8>().ok()).is_some_and(|n| (1..=12).contains(&n));
    parts.push(match named {
        Some((name, _)) => (*name).to_owned(),
        None if is_function_key => joined.to_uppercase(),
        None if joined.len() != 1 => return None,
        None if parts.is_empty() => text.trim().to_owned(),
        None if parts.iter().any(|part| part == "Shift") => joined.to_uppercase(),
        None => joined,
    });
    Some(parts.join("+"))
}

fn leading_modifier(text: &str) -> Option<(&'static str, &str)> {
    let (first, rest) = text.split_once(['+', '-', ' '])?;
    let rest = if rest.len() > 1 { rest.trim_start_matches('+').trim_start() } else { rest };
    let (name, _) = MODIFIERS.iter().find(|(_, spellings)| spellings.contains(&first))?;
    (!rest.is_empty()).then_some((name, rest))
}
