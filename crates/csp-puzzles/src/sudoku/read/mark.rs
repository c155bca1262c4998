//! The symbols that a cell may be written with.

/// A cell as it is written. What a symbol stands for depends on the whole grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Nothing between two delimiters: a blank, or a spreadsheet's padding.
    Empty,
    Blank,
    Digit(u8),
    /// Two digits.
    Number(u8),
    /// In upper case.
    Letter(u8),
    Unknown(char),
}

impl Mark {
    pub(super) fn of_sign(sign: char) -> Mark {
        match sign {
            '.' | '_' | '*' | '-' | '–' | '—' | '?' | '·' => Mark::Blank,
            '0'..='9' => Mark::Digit(sign as u8 - b'0'),
            '０'..='９' => Mark::Digit((sign as u32 - '０' as u32) as u8),
            'a'..='z' | 'A'..='Z' => Mark::Letter(sign.to_ascii_uppercase() as u8),
            _ => Mark::Unknown(sign),
        }
    }

    /// `None` if the field is more than one cell.
    pub(super) fn of_field(field: &str) -> Option<Mark> {
        let mut marks = field.chars().map(Mark::of_sign);
        match [marks.next(), marks.next(), marks.next()] {
            [None, ..] => Some(Mark::Empty),
            [only, None, _] => only,
            [Some(Mark::Blank), Some(Mark::Blank), None] => Some(Mark::Blank),
            [Some(Mark::Digit(tens)), Some(Mark::Digit(ones)), None] => {
                Some(Mark::Number(10 * tens + ones))
            }
            _ => None,
        }
    }

    /// Its place in a sequence of labels.
    pub(super) fn ordinal(self) -> Option<u32> {
        match self {
            Mark::Digit(number) | Mark::Number(number) => Some(number.into()),
            Mark::Letter(letter) => char::from(letter).to_digit(36),
            _ => None,
        }
    }

    /// Whether it could be a cell of a grid of this size, in some alphabet.
    pub(super) fn fits(self, size: usize) -> bool {
        match self {
            Mark::Unknown(_) => false,
            Mark::Letter(letter) => letter == b'X' || usize::from(letter - b'A') < size,
            _ => true,
        }
    }
}
