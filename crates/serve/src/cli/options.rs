//! The flags that set up a browser session. Those of the core come from its schema.

use std::sync::LazyLock;

use clap::{Arg, ArgAction, ArgMatches};
use jev_commands::Options;
use jev_operations::{Code, Result};
use serde_json::{Value, json};

use super::values;
use crate::setup::Setup;
use crate::{json, schema};

const FILE: &str = "options-file";
/// A key on the command line would show in the process list; the others have flags of their own.
const NOT_FLAGS: [&str; 4] = ["apiKey", "fileRoots", "allowEvaluate", "captureDialogs"];

struct Flag {
    long: String,
    aliases: &'static [&'static str],
    /// Where in the options its value goes.
    path: String,
    schema: Value,
    /// What a switch sets.
    sets: Option<Value>,
}

fn flags() -> &'static [Flag] {
    static FLAGS: LazyLock<Vec<Flag>> = LazyLock::new(|| {
        let flag = |long: &str, path: &str, schema: Value| Flag {
            long: long.into(),
            aliases: &[],
            path: path.into(),
            schema,
            sets: None,
        };
        let text = |long, path, help: &str| flag(long, path, json!({ "type": "string", "description": help }));
        let list = |long, path, help: &str| {
            flag(long, path, json!({ "type": "array", "items": { "type": "string" }, "description": help }))
        };
        let switch = |long, path, value: Value, help| Flag { sets: Some(value), ..text(long, path, help) };
        let also = |aliases, flag| Flag { aliases, ..flag };
        let idle = json!({ "type": "integer", "description": "When an unused named session ends: 30 minutes unless set; 0 is never." });
        let mut flags = vec![
            text("browser", "browser", "chromium, firefox, webkit, chrome or msedge."),
            switch("headed", "headless", false.into(), "Show the browser's window."),
            switch("headless", "headless", true.into(), "Show no window, which is the default."),
            switch("isolated", "isolated", true.into(), "Keep no profile, which is the default."),
            also(&["chrome-path"], text("executable-path", "launchOptions.executablePath", "The browser's binary.")),
            text("user-data-dir", "userDataDir", "A profile folder that lasts."),
            text("storage-state", "storageState", "A file of cookies and storage to start with."),
            also(&["cdp"], text("cdp-endpoint", "cdpEndpoint", "Attach to a running Chromium.")),
            text("ws-endpoint", "wsEndpoint", "Attach to a Playwright server."),
            also(&["viewport-size"], text("viewport", "contextOptions.viewport", "Such as 1280x720.")),
            text("locale", "contextOptions.locale", "Such as de-DE."),
            text("color-scheme", "contextOptions.colorScheme", "light, dark or no-preference."),
            text("reduced-motion", "contextOptions.reducedMotion", "reduce or no-preference."),
            text("user-agent", "contextOptions.userAgent", "The User-Agent header."),
            switch("ignore-https-errors", "contextOptions.ignoreHTTPSErrors", true.into(), "Accept any certificate."),
            switch("block-service-workers", "contextOptions.serviceWorkers", "block".into(), "Run no service workers."),
            text("proxy-server", "launchOptions.proxy.server", "Such as http://proxy:3128."),
            text("proxy-bypass", "launchOptions.proxy.bypass", "Domains that skip the proxy, with commas."),
            switch("sandbox", "launchOptions.chromiumSandbox", true.into(), "Use Chromium's sandbox."),
            switch(
                "no-sandbox",
                "launchOptions.chromiumSandbox",
                false.into(),
                "Do not, which is Playwright's default.",
            ),
            list("caps", "caps", "Turn on: storage, network, trace, evaluate."),
            switch("allow-evaluate", "allowEvaluate", true.into(), "The same as --caps evaluate."),
            list("file-root", "fileRoots", "A folder that uploads may come from: none unless set."),
            flag("idle-timeout-ms", "idleTimeoutMs", idle),
        ];
        let core = schema::properties(Options::schema()).into_iter().filter(|(name, _)| !NOT_FLAGS.contains(&&**name));
        flags.extend(core.map(|(name, schema)| flag(&values::kebab(&name), &name, schema)));
        flags
    });
    &FLAGS
}

pub fn args() -> impl Iterator<Item = Arg> {
    let arg = |flag: &Flag| match &flag.sets {
        Some(_) => Arg::new(flag.long.clone())
            .long(flag.long.clone())
            .help(flag.schema["description"].as_str().unwrap_or_default().to_owned())
            .action(ArgAction::Set)
            .num_args(0)
            .default_missing_value("true"),
        None => values::flag(&flag.long, &flag.schema).aliases(flag.aliases),
    };
    let file =
        Arg::new(FILE).long(FILE).value_name("PATH").help("JSON with the options of JevBrowser.launch; flags win.");
    flags().iter().map(arg).chain([file]).map(|arg| arg.help_heading("Browser options"))
}

/// Reads the flags on either side of the command's name, except those that `is_taken` by the command itself.
pub async fn read(before: &ArgMatches, after: &ArgMatches, is_taken: impl Fn(&str) -> bool) -> Result<Setup> {
    let typed = |long: &str| {
        let all = [values::texts(before, long), values::texts(after, long)].concat();
        if is_taken(long) { Vec::new() } else { all }
    };
    let mut options = match typed(FILE).last() {
        Some(path) => json::object(json::read_file(path)?, path)?.into(),
        None => json!({}),
    };
    for flag in flags() {
        let texts = typed(&flag.long);
        let Some(value) = values::read(&flag.long, &texts, &flag.schema).await? else { continue };
        match (flag.long.as_str(), value.as_str().unwrap_or_default()) {
            ("browser", channel) if channel.starts_with("chrome") || channel.starts_with("msedge") => {
                put(&mut options, "browser", "chromium".into())?;
                put(&mut options, "launchOptions.channel", value)?;
            }
            ("viewport", size) => put(&mut options, &flag.path, viewport(size)?)?,
            ("caps", _) => put(&mut options, &flag.path, capabilities(&value))?,
            _ => put(&mut options, &flag.path, flag.sets.clone().unwrap_or(value))?,
        }
    }
    let mut options = json::object(options, "the options")?;
    options.retain(|name, value| name != "$schema" && !value.is_null());
    if options.remove("isolated") == Some(true.into()) && options.contains_key("userDataDir") {
        return Err(Code::Config.error("--isolated keeps no profile, so it takes no --user-data-dir"));
    }
    Ok(Setup(options))
}

pub fn put(options: &mut Value, path: &str, value: Value) -> Result<()> {
    let mut place = options;
    for key in path.split('.') {
        if !(place.is_object() || place.is_null()) {
            return Err(Code::Config.error(format!("the option that holds {path} must be an object")));
        }
        place = &mut place[key];
    }
    *place = value;
    Ok(())
}

fn viewport(size: &str) -> Result<Value> {
    let sides: Vec<_> = size.split(['x', 'X', '×', ',']).map(|side| side.trim().parse::<u16>()).collect();
    match sides[..] {
        [Ok(width @ 1..), Ok(height @ 1..)] => Ok(json!({ "width": width, "height": height })),
        _ => Err(Code::Config.error("the viewport must be a width and a height, such as 1280x720")),
    }
}

/// Playwright MCP's other groups are always on here, or go by another name.
fn capabilities(given: &Value) -> Value {
    let names = given.as_array().into_iter().flatten().filter_map(Value::as_str);
    let ours = names.filter(|name| !matches!(*name, "vision" | "pdf" | "testing" | "config" | "tabs" | "core" | ""));
    ours.map(|name| if matches!(name, "devtools" | "tracing") { "trace" } else { name }).collect()
}

/// What to use for a flag of Playwright MCP that this package lacks.
pub fn alternative(flag: &str) -> Option<&'static str> {
    Some(match flag.trim_start_matches('-').split('=').next()? {
        "allowed-origins" | "blocked-origins" => "List the hosts that may be opened with --allow-hosts.",
        "allowed-hosts" | "port" | "host" | "shared-browser-context" => {
            "The server speaks stdio only. To limit the sites that it opens, use --allow-hosts."
        }
        "allow-unrestricted-file-access" | "ignore-roots" => "Name each folder for uploads with --file-root.",
        "config" => "Put the options of JevBrowser.launch in a file, and pass --options-file.",
        "device" | "mobile" => "Use --viewport and --user-agent, or contextOptions in --options-file.",
        "grant-permissions" => "Set contextOptions.permissions in --options-file.",
        "extension" => "Start Chrome with --remote-debugging-port, and pass --cdp-endpoint.",
        "endpoint" => "Use --ws-endpoint.",
        "secrets" => "Pass secrets as the values of act or run: results show only their names.",
        "timeout-action" | "timeout-navigation" | "cdp-timeout" => "Use --timeout-ms.",
        "timeout-settle" | "snapshot-mode" => {
            "Actions return what changed; pass snapshot: false to a call to skip that."
        }
        "idle-timeout" => "Use --idle-timeout-ms.",
        "init-script" | "init-page" => "Pass --caps evaluate, and call init_script.",
        "save-session" | "codegen" => "The export command returns the session as a Playwright spec.",
        "save-trace" => "Pass --caps trace, and call trace.",
        "console-level" => "Pass level to console_messages.",
        "image-responses" => "Pass filename to take_screenshot to keep an image in a file.",
        "api-key" => "Set JEV_API_KEY: a command line is visible to other users.",
        _ => return None,
    })
}
