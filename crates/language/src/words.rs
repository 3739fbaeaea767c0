//! Turns text in any script into comparable words.

use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower case, with full-width forms, Latin accents, icon-font glyphs and invisible marks evened out.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut after_latin = false;
    let unaccented = text.nfkd().filter(|&c| {
        // In other scripts a mark makes a different letter: й is not и.
        let accent = after_latin && is_combining_mark(c);
        after_latin = accent || c.is_ascii_alphabetic();
        !accent && !is_invisible(c)
    });
    unaccented.nfc().flat_map(char::to_lowercase).collect()
}

/// The folded runs of letters and digits. In scripts written without spaces each character is a word.
pub fn words(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut word = String::new();
    for c in fold(text).chars() {
        if is_unspaced(c) {
            found.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
            found.push(c.to_string());
        } else if c.is_alphanumeric() || (!word.is_empty() && !c.is_ascii() && is_combining_mark(c)) {
            word.push(c);
        } else if !word.is_empty() {
            found.push(std::mem::take(&mut word));
        }
    }
    found.extend((!word.is_empty()).then_some(word));
    found
}

/// The words of a name written for programs: `firstName`, `first_name` and `first-name` give the same.
pub fn identifier_words(identifier: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(identifier.len() + 4);
    let mut previous = ' ';
    for c in identifier.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(c);
        previous = c;
    }
    words(&spaced)
}

/// The English stem of a folded word.
pub fn stem(word: &str) -> String {
    static STEMMER: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    STEMMER.stem(word).into_owned()
}

/// Whether `c` belongs to a script that puts no spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{0E00}'..='\u{0EFF}' | '\u{3041}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}')
}

/// Whether `c` says nothing to a reader: an icon-font glyph, a soft hyphen, a zero-width or direction mark.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{E000}'..='\u{F8FF}' | '\u{FE0F}' | '\u{FEFF}' | '\u{F0000}'..)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_even_across_spellings() {
        assert_eq!(words("\u{f007} Café-Menü: Ｎｏ．２"), ["cafe", "menu", "no", "2"]);
        assert_eq!(words("ﾃﾞｰﾀを保存"), ["デ", "ー", "タ", "を", "保", "存"]);
        assert_eq!(words("Мой"), ["мой"]);
        assert_eq!(identifier_words("billing_firstName"), ["billing", "first", "name"]);
    }
}
