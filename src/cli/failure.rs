//! How a command's error ends the program.

use std::io::{self, Write};

use connect4::notation::{Problem, ReadError};

use super::checkerboard::{FORMS, Misuse};
use super::output::{Status, message};

/// Says what went wrong, unless it was only a closed pipe.
pub fn report(error: &anyhow::Error) -> Status {
    if let Some(error) = error.downcast_ref::<io::Error>()
        && error.kind() == io::ErrorKind::BrokenPipe
    {
        return Status::Success;
    }
    message(format_args!("{error:#}"));
    if error.is::<Misuse>() {
        let _ = writeln!(io::stderr(), "\n{FORMS}");
    }
    if let Some(ReadError::Refused { problem, .. }) = error.downcast_ref::<ReadError>() {
        Status::of(problem)
    } else if let Some(problem) = error.downcast_ref::<Problem>() {
        Status::of(problem)
    } else {
        Status::Unusable
    }
}
