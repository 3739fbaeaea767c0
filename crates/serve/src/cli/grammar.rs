//! The command line's grammar, from the command table. Only the subcommand that was named is ever built.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches};
use jev_commands::Command;
use jev_operations::{Code, Error, Result};
use serde_json::{Value, json};

use super::aliases::{ALIASES, Alias};
use super::{options, values};
use crate::json::{self, Object};
use crate::sessions::daemon;
use crate::{VERSION, browser, schema};

const USAGE: &str = "\
Start with:
  jev-browser open https://example.com     opens a session, and shows the page with refs
  jev-browser click e3                     acts on a ref, and shows what changed
  jev-browser act \"Fill Email with email\" --values '{\"email\":\"a@example.com\"}'
  jev-browser close

Each command prints one line, {\"ok\":true,\"result\":…} or {\"ok\":false,\"error\":…}.
It exits 0, 1 on an error, 2 when it stopped short or a dialog is waiting, and 130 on a signal.
Also: fill, press, select, uncheck, dblclick, back, forward, upload, screenshot, eval.";

/// The commands of the command line itself.
const OWN: [(&str, &str); 8] = [
    ("open", "Start a session that outlives this command, or join it."),
    ("close", "End a session."),
    ("sessions", "List your running sessions."),
    ("session", "Run commands given as JSON lines on stdin."),
    ("mcp", "Serve MCP on stdin and stdout."),
    ("call", "Run a command by its name, with --args."),
    ("install", "Download a browser, or the models."),
    ("doctor", "Check the installation, and say what is missing."),
];

/// A subcommand that runs a command of the table.
pub struct Entry {
    pub command: &'static Command,
    alias: Option<&'static Alias>,
    arguments: Object,
}

pub fn root() -> clap::Command {
    let named = |name: &'static str| clap::Command::new(name).args_override_self(true);
    let own = OWN.map(|(name, about)| named(name).about(about).defer(own_arguments));
    let listed = browser::commands().map(|command| {
        let dashed = command.name.contains('_').then(|| values::kebab(command.name));
        named(command.name).about(command.description).aliases(dashed).defer(table_arguments)
    });
    let is_usable = |alias: &&Alias| {
        browser::commands().any(|command| command.name == alias.command)
            && browser::commands().all(|command| command.name != alias.name)
    };
    let aliases = ALIASES.iter().filter(is_usable).map(|alias| named(alias.name).hide(true).defer(table_arguments));
    named("jev-browser")
        .bin_name("jev-browser")
        .version(VERSION)
        .about("Drive a browser by refs or in plain words. It declines rather than guesses, and needs no key.")
        .after_help(USAGE)
        .arg_required_else_help(true)
        .subcommand_required(true)
        .args(common())
        .args(options::args())
        .subcommands(own.into_iter().chain(listed).chain(aliases))
        .subcommand(named(daemon::SUBCOMMAND).hide(true))
}

fn common() -> [Arg; 3] {
    [
        Arg::new("session")
            .long("session")
            .short('s')
            .value_name("NAME")
            .help("The session to use: default, if it is open."),
        Arg::new("url")
            .long("url")
            .value_name("URL")
            .help("Go here first; without --session, in a browser for this command alone."),
        switch("raw", "Print the result as plain text."),
    ]
}

pub fn switch(long: &'static str, help: &'static str) -> Arg {
    Arg::new(long).long(long).action(ArgAction::SetTrue).help(help)
}

pub fn is_on(matches: &ArgMatches, switch: &str) -> bool {
    matches.try_get_one::<bool>(switch).ok().flatten() == Some(&true)
}

fn args_flag() -> Arg {
    Arg::new("args")
        .long("args")
        .value_name("JSON")
        .help("The arguments as one object. Any JSON may also be @FILE, or - for stdin.")
}

fn own_arguments(parser: clap::Command) -> clap::Command {
    let [session, url, raw] = common();
    match parser.get_name() {
        "open" => parser
            .arg(Arg::new("page").value_name("URL").help("The page to go to.").conflicts_with("url"))
            .args([switch("no-snapshot", "Leave out the tree of the page."), url.hide(true), session, raw])
            .args(options::args()),
        "close" => parser.args([session, raw]),
        "sessions" => parser.alias("list").arg(raw),
        "session" => parser.args([session, url]).args(options::args()),
        "call" => parser
            .args([Arg::new("command").value_name("COMMAND").required(true), args_flag(), session, url, raw])
            .args(options::args()),
        "install" => parser
            .arg(Arg::new("what").value_name("BROWSER").help("chromium (the default), firefox, webkit, or models."))
            .arg(Arg::new("only").long("only").value_name("MODEL").help("With models: similarity or entailment."))
            .arg(switch("dry-run", "Say what would be downloaded."))
            .arg(switch("with-deps", "Also install the system packages that the browser needs."))
            .arg(raw),
        "doctor" => parser.arg(raw).args(options::args()),
        _ => parser.args(options::args()),
    }
}

fn table_arguments(mut parser: clap::Command) -> clap::Command {
    let entry = Entry::named(parser.get_name()).expect("subcommands come from the table");
    for name in entry.positionals() {
        let schema = &entry.arguments[name];
        let arg = values::described(Arg::new(format!("<{name}>")), schema);
        let arg = if schema["enum"].is_array() { arg } else { arg.value_name(values::kebab(name).to_uppercase()) };
        parser = parser.arg(if schema["type"] == "array" { arg.num_args(1..) } else { arg });
    }
    for (name, schema) in &entry.arguments {
        let long = values::kebab(name);
        parser = parser.arg(values::flag(&long, schema).hide(entry.positionals().contains(&name.as_str())));
        if schema["type"] == "boolean" {
            let negation = Arg::new(format!("no-{long}")).long(format!("no-{long}"));
            parser = parser.arg(negation.action(ArgAction::SetTrue).conflicts_with(long).hide(true));
        }
    }
    let general = [args_flag()].into_iter().chain(common()).chain(super::browse::args(entry.command));
    let all = general.chain(options::args().map(|arg| arg.hide(true)));
    let needs = entry
        .command
        .capability
        .map(|name| format!("It needs a session opened with --caps {}. ", json!(name).as_str().unwrap_or_default()));
    parser
        .about(entry.command.description)
        .args(all.filter(|arg| !entry.takes(arg.get_id().as_str())))
        .after_help(format!("{}For the browser options, see jev-browser --help.", needs.unwrap_or_default()))
}

impl Entry {
    pub fn named(name: &str) -> Result<Entry> {
        let alias = ALIASES.iter().find(|alias| alias.name == name && browser::commands().all(|own| own.name != name));
        let command = browser::command(alias.map_or(name, |alias| alias.command))?;
        Ok(Entry { command, alias, arguments: schema::arguments(command) })
    }

    /// Whether the flag is one of the command's own arguments, which come before options of the same name.
    pub fn takes(&self, long: &str) -> bool {
        self.arguments.keys().any(|name| values::kebab(name) == long)
    }

    fn positionals(&self) -> Vec<&'static str> {
        let declared = self.alias.and_then(|alias| alias.positionals).or(self.command.surface.positionals);
        let mut names = declared.map_or_else(|| schema::required(self.command).collect(), <[_]>::to_vec);
        names.retain(|name| self.arguments.contains_key(*name));
        // A list takes the rest.
        let list = names.iter().position(|name| self.arguments[*name]["type"] == "array");
        names.truncate(list.map_or(names.len(), |at| at + 1));
        names
    }

    /// As in `assert title Home` and `upload photo.png`. `next` is the argument that follows the target.
    fn starts_without_target(&self, next: &str, texts: &[&str]) -> bool {
        let choices =
            self.arguments[next]["enum"].as_array().filter(|_| schema::required(self.command).any(|name| name == next));
        let is_choice =
            |at: usize| choices.zip(texts.get(at)).is_some_and(|(choices, text)| choices.contains(&json!(text)));
        (is_choice(0) && !is_choice(1)) || (next == "paths" && texts.len() == 1)
    }

    /// Gathers `--args`, flags and positionals. Positionals fill, in order, the places that the others left open.
    pub async fn read(&self, before: &ArgMatches, after: &ArgMatches) -> Result<Object> {
        let mut given = match values::texts(after, "args").last() {
            Some(text) => json::object(values::structure("args", text).await?, "--args")?,
            None => Object::new(),
        };
        given.extend(self.alias.map(Alias::implied).unwrap_or_default());
        for (name, schema) in &self.arguments {
            let long = values::kebab(name);
            let texts = [values::texts(before, &long), values::texts(after, &long)].concat();
            let negated = is_on(after, &format!("no-{long}")).then_some(Value::Bool(false));
            given.extend(values::read(&long, &texts, schema).await?.or(negated).map(|value| (name.clone(), value)));
        }
        let places = self.positionals();
        let texts: Vec<&str> = places.iter().flat_map(|name| values::texts(after, &format!("<{name}>"))).collect();
        let mut rest = &texts[..];
        for (at, &name) in places.iter().enumerate() {
            let schema = &self.arguments[name];
            let next = places.get(at + 1).filter(|next| !given.contains_key(**next));
            let has_none = name == "target" && next.is_some_and(|next| self.starts_without_target(next, rest));
            if given.contains_key(name) || has_none || (name == "target" && given.contains_key("ref")) {
                continue;
            }
            let (own, others) = rest.split_at(if schema["type"] == "array" { rest.len() } else { rest.len().min(1) });
            given.extend(values::read(name, own, schema).await?.map(|value| (name.to_owned(), value)));
            rest = others;
        }
        match rest.is_empty() {
            true => Ok(given),
            false => Err(Code::InvalidArgument.error("an argument is given both by name and by position")),
        }
    }
}

pub fn refusal(error: &clap::Error) -> Error {
    let unknown = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument);
    let unknown = unknown.map(ToString::to_string).unwrap_or_default();
    if let Some(alternative) = options::alternative(&unknown).filter(|_| unknown.starts_with("--")) {
        return Code::InvalidArgument.error(format!("there is no option {unknown}")).advice(alternative);
    }
    let rendered = error.to_string();
    let lines = rendered.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("For more"));
    let what = lines.collect::<Vec<_>>().join("\n");
    Code::InvalidArgument.error(what.trim_start_matches("error: ")).advice("Add --help for the arguments.")
}
