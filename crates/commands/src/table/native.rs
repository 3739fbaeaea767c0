//! The commands that need no judge.

use jev_operations::hosts;

use crate::describe::Types;

pub fn requests(types: &mut Types) {
    types.request::<hosts::Fence>();
    types.request::<hosts::TakeBlocked>();
}
