//! The commands that need no judge.

use std::time::Duration;

use jev_operations::native::{artifacts, assert, fields, input, logs, script, state, tabs, wait};
use jev_operations::{hosts, navigate, read, research};

use crate::describe::Types;
use crate::{Capability, Command, Shows, command};

const RESEARCH_TIMEOUT: Duration = Duration::from_secs(300);

pub fn commands() -> Vec<Command> {
    [moving(), working(), reading(), gated()].into_iter().flatten().map(Command::guarded).collect()
}

fn moving() -> Vec<Command> {
    vec![
        command!("navigate", Changes, navigate::goto, "Open a URL.").showing(Shows::Page),
        command!("navigate_back", Changes, tabs::back, "Go back.").showing(Shows::Page),
        command!("navigate_forward", Changes, tabs::forward, "Go forward.").showing(Shows::Page),
        command!("reload", Changes, tabs::reload, "Reload.").showing(Shows::Page),
        command!("tabs", Changes, tabs::tabs, "List, open, select or close tabs.").positional(&["action", "index"]),
        command!("resize", Changes, tabs::resize, "Resize the viewport."),
        command!("scroll", Changes, input::scroll, "Scroll the page, or the target's pane.")
            .positional(&["y", "target"])
            .showing(Shows::Page),
    ]
}

fn working() -> Vec<Command> {
    vec![
        command!("click", Destructive, input::click, "Click an element.").positional(&["target", "button"]),
        command!("hover", Changes, input::hover, "Hover over an element.")
            .positional(&["target"])
            .showing(Shows::Changes),
        command!("type", Destructive, fields::type_text, "Replace a field's text.").positional(&["target", "text"]),
        command!("press_key", Destructive, input::press_key, "Press a key.").positional(&["key", "target"]),
        command!("check", Destructive, fields::check, "Set a checkbox, radio or switch.").positional(&["target"]),
        command!("select_option", Destructive, fields::select_option, "Choose options of a list.")
            .positional(&["target", "values"]),
        command!("fill_form", Destructive, fields::fill_form, "Fill several fields.").positional(&[]),
        command!("drag", Destructive, input::drag, "Drag one element onto another.")
            .positional(&["startTarget", "endTarget"]),
        command!("mouse", Destructive, input::mouse, "Use the mouse at viewport coordinates.")
            .positional(&["action", "x", "y"]),
        command!("file_upload", Destructive, fields::file_upload, "Give files to the target or the open chooser.")
            .positional(&["target", "paths"]),
        command!("handle_dialog", Destructive, tabs::handle_dialog, "Answer the open dialog.")
            .positional(&["accept", "promptText"]),
    ]
}

fn reading() -> Vec<Command> {
    vec![
        command!("find", ReadOnly, read::find, "Search the whole page; gives refs with context.").positional(&["text"]),
        command!("read", ReadOnly, read::read, "Get the page as Markdown.").positional(&["scope"]),
        command!("research", ReadOnly, research::research, "Get the main content of many URLs as Markdown.")
            .lasting(RESEARCH_TIMEOUT),
        command!("wait_for", ReadOnly, wait::wait_for, "Wait for a text, an element's state or a time.")
            .positional(&["text"])
            .showing(Shows::Changes)
            .lasting(wait::TIMEOUT),
        command!("assert", ReadOnly, assert::assert, "Assert a property exactly, polling for 5 s.")
            .positional(&["target", "property", "expected"]),
        command!("frames", ReadOnly, tabs::frames, "List frames."),
        command!("take_screenshot", ReadOnly, artifacts::take_screenshot, "Take a screenshot.")
            .positional(&["filename"]),
        command!("pdf", Changes, artifacts::pdf, "Save the page as a PDF.").positional(&["filename"]),
        command!("downloads", Changes, artifacts::downloads, "List, save or cancel downloads.")
            .positional(&["action", "index"]),
        command!("console_messages", ReadOnly, logs::console_messages, "List console messages.").positional(&["level"]),
        command!("network_requests", ReadOnly, logs::network_requests, "List network requests."),
    ]
}

fn gated() -> Vec<Command> {
    use Capability::{Evaluate, Network, Storage, Trace};
    vec![
        command!("evaluate", Destructive, script::evaluate, "Run a function in the page.")
            .positional(&["function", "target"])
            .needing(Evaluate),
        command!("init_script", Changes, script::init_script, "Run a script at the start of each later page.")
            .needing(Evaluate),
        command!("storage", Destructive, state::storage, "Use local or session storage.")
            .positional(&["area", "action", "name", "value"])
            .showing(Shows::Nothing)
            .needing(Storage),
        command!("cookies", Destructive, state::cookies, "List, add or clear cookies.")
            .showing(Shows::Nothing)
            .needing(Storage),
        command!("storage_state", Changes, artifacts::storage_state, "Save cookies and local storage to a file.")
            .positional(&["filename"])
            .needing(Storage),
        command!("route", Changes, state::route, "Answer or abort matching requests.").needing(Network),
        command!("trace", Changes, artifacts::trace, "Record a Playwright trace.")
            .positional(&["action", "filename"])
            .needing(Trace),
    ]
}

pub fn requests(types: &mut Types) {
    types.request::<hosts::Fence>();
    types.request::<hosts::TakeBlocked>();
    types.request::<input::UseMouse>();
    types.request::<fields::GiveFiles>();
    types.request::<assert::Examine>();
    types.request::<tabs::Traverse>();
    types.request::<tabs::ListTabs>();
    types.request::<tabs::ChangeTabs>();
    types.request::<tabs::ListFrames>();
    types.request::<tabs::Viewport>();
    types.request::<artifacts::Capture>();
    types.request::<artifacts::WriteArtifact>();
    types.request::<artifacts::StartTrace>();
    types.request::<artifacts::ListDownloads>();
    types.request::<artifacts::CancelDownload>();
    types.request::<logs::ReadMessages>();
    types.request::<logs::ReadRequests>();
    types.request::<script::Evaluate>();
    types.request::<script::InitScript>();
    types.request::<state::StorageArguments>();
    types.request::<state::CookiesArguments>();
    types.request::<state::RouteArguments>();
    types.request::<research::OpenReader>();
    types.request::<research::CloseReader>();
    types.request::<research::Visit>();
    types.request::<research::AwaitRest>();
    types.request::<research::ObserveReader>();
}
