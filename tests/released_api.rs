//! Names every item of the library that releases 1.0 and 1.1 had, with its signature. Whatever
//! would stop a program written for them from compiling stops this one. Later releases only add.
//!
//! Most of these tests have done their work once they compile. A function with a generic parameter
//! or an opaque result has no pointer type, so an unused function with its signature calls it.

// The types are spelled out on purpose, however long they are.
#![allow(clippy::type_complexity)]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// The traits that a change to a private field, or to an iterator's adapters, can silently remove.
trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

/// Compiles if the type has these traits.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

/// Compiles if the function has exactly this signature, and is `const`.
macro_rules! const_fn {
    ($($path:ident)::+($($name:ident: $type:ty),*) -> $result:ty) => {{
        let _: fn($($type),*) -> $result = $($path)::+;
        const fn _call($($name: $type),*) -> $result {
            $($path)::+($($name),*)
        }
    }};
}

mod released_api {
    mod checkerboard;
    mod notation;
    mod notation_variant;
    mod rules;
    mod rules_variant;
    mod solver;
    mod values;
}
