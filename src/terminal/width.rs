//! Which characters can be trusted to take one column.

/// Whether every terminal gives each character exactly one column.
pub fn is_narrow(text: &str) -> bool {
    text.chars().all(|character| {
        matches!(character, ' '..='~' | '®'..'\u{300}' | '•' | '…' | '←'..='↓' | '─'..='●' | '★')
    })
}

#[cfg(test)]
mod tests {
    use unicode_segmentation::UnicodeSegmentation;
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::support::display::escaped;

    #[test]
    fn a_narrow_character_is_harmless_and_takes_one_column_after_any_other() {
        let narrow: String = ('\0'..=char::MAX).filter(|c| is_narrow(&c.to_string())).collect();
        assert!(narrow.contains("abc") && narrow.contains('█'));
        assert_eq!(escaped(&narrow), narrow);
        assert_eq!(narrow.graphemes(true).count(), narrow.chars().count());
        assert!(narrow.graphemes(true).all(|grapheme| grapheme.width() == 1));
    }
}
