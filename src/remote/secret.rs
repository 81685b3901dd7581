//! What proves that a guest was invited. Neither secret shows in debugging output.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

pub const CODE_DIGITS: usize = 6;
/// So many wrong codes retire the right one.
pub const MAX_WRONG_CODES: u8 = 3;
const CODES: u64 = 10_u64.pow(CODE_DIGITS as u32);

/// The six digits that the host reads out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Code(u32);

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a code is six digits")]
pub struct CodeError;

impl Code {
    /// Out of 64 random bits, no code is likelier than another by more than 1 in 10^13.
    pub fn of_random(bits: u64) -> Self {
        Self((bits % CODES) as u32)
    }

    pub fn digits(self) -> String {
        format!("{:0CODE_DIGITS$}", self.0)
    }
}

impl FromStr for Code {
    type Err = CodeError;

    /// People group the digits.
    fn from_str(text: &str) -> Result<Self, CodeError> {
        let digits: String = text.nfkc().filter(|&c| !c.is_whitespace() && c != '-').collect();
        if digits.len() != CODE_DIGITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(CodeError);
        }
        digits.parse().map(Self).or(Err(CodeError))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code")
    }
}

/// With it the guest returns to a match, and needs no code.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct RejoinKey(pub [u8; 32]);

impl fmt::Debug for RejoinKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RejoinKey")
    }
}
