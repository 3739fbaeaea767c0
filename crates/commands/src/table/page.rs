//! Looking at a page and taking single steps on it.

use jev_operations::{act, navigate, requests, snapshot};

use crate::describe::Types;
use crate::{Command, Exposure, Shows, command};

pub fn commands() -> Vec<Command> {
    vec![
        command!("goto", Changes, navigate::goto, "Open a URL.").showing(Shows::Page).exposed(Exposure::Unlisted),
        command!("snapshot", ReadOnly, snapshot::snapshot, "Show the page's controls and text, with refs to act on."),
        command!("observe", ReadOnly, act::observe, "Plan one step given in plain words, without taking it.")
            .asking_judges(),
        command!("act", Destructive, act::act, "Take one step given in plain words. It declines rather than guesses.")
            .asking_judges()
            .positional(&["instruction"]),
    ]
}

pub fn requests(types: &mut Types) {
    types.request::<requests::Observe>();
    types.request::<requests::FindListeners>();
    types.request::<requests::AwaitChange>();
    types.request::<requests::Steady>();
    types.request::<requests::Inspect>();
    types.request::<requests::Resolve>();
    types.request::<requests::Gesture>();
    types.request::<requests::AwaitHappening>();
    types.request::<requests::AnswerDialog>();
    types.request::<requests::SaveDownload>();
    types.request::<requests::Goto>();
    types.request::<requests::CallBack>();
}
