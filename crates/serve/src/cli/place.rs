//! Where a command runs: in a named session, or in a browser that lasts as long as this process.

use std::io::IsTerminal;
use std::sync::Arc;

use jev_operations::Result;
use serde_json::Value;

use crate::browser::{Browser, Call};
use crate::json::Object;
use crate::reply::Reply;
use crate::sessions::Named;
use crate::setup::Setup;
use crate::{Process, stdio};

pub struct Place<'a> {
    process: &'a Process,
    kind: Kind,
}

enum Kind {
    Named(Named, Setup),
    Own(Browser),
}

impl<'a> Place<'a> {
    pub fn new(process: &'a Process, session: Option<Named>, setup: Setup) -> Result<Self> {
        Ok(match session {
            Some(session) => Place::named(process, session, setup),
            None => Place { process, kind: Kind::Own(own_browser(process, setup)?) },
        })
    }

    pub fn named(process: &'a Process, session: Named, setup: Setup) -> Self {
        Place { process, kind: Kind::Named(session, setup) }
    }

    pub async fn call(&self, command: &str, arguments: Object) -> Reply {
        let call = call(self.process, command, arguments);
        match &self.kind {
            Kind::Named(session, setup) => session.call(call, setup).await,
            Kind::Own(browser) => Ok(browser.call(call).await?),
        }
    }

    pub async fn go_to(&self, url: &str, shows_page: bool) -> Reply {
        self.call("goto", Object::from_iter([("url".into(), url.into()), ("snapshot".into(), shows_page.into())])).await
    }

    /// Closes a browser of its own, and leaves a named session running.
    pub async fn leave(self) {
        if let Kind::Own(browser) = self.kind {
            browser.close().await.ok();
        }
    }
}

pub async fn without_browser(process: &Process, command: &str, arguments: Object, setup: Setup) -> Result<Value> {
    own_browser(process, setup)?.call(call(process, command, arguments)).await
}

pub fn own_browser(process: &Process, setup: Setup) -> Result<Browser> {
    Browser::new(process.host.context(0), Arc::new(setup), "a jev-browser command".into())
}

fn call(process: &Process, command: &str, arguments: Object) -> Call {
    let progress = |message: String| {
        if std::io::stderr().is_terminal() {
            stdio::warn(&super::output::printable(&message));
        }
    };
    Call { command: command.into(), arguments, cancel: process.stop.clone(), progress: Arc::new(progress) }
}
