//! Which hosts a tab may visit. The driver holds each document request, and asks [`Hosts::allows`] about it.

use std::sync::atomic::Ordering;

use jev_page::{public_url, quoted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::{Host, Url};

use crate::{Code, Error, Operation, Result, request};

/// Entries such as `example.com`, `*.example.com` (its subdomains only) and `localhost:3000`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
#[schemars(inline)]
pub struct Hosts(Vec<Entry>);

#[derive(Debug, Clone, PartialEq)]
struct Entry {
    /// As URLs spell it: lower case, Punycode, and no final dot.
    host: String,
    subdomains: bool,
    /// Any port unless given.
    port: Option<u16>,
}

impl Entry {
    fn parse(text: &str) -> Option<Entry> {
        let (subdomains, rest) = text.strip_prefix("*.").map_or((false, text), |rest| (true, rest));
        let (name, port) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            Some((name, port)) => (name, Some(port.parse().ok()?)),
            None => (rest, None),
        };
        let host = Host::parse(name.strip_suffix('.').unwrap_or(name)).ok()?;
        let is_label = |label: &str| {
            !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        };
        let is_sound = match &host {
            Host::Domain(domain) => domain.split('.').all(is_label),
            _ => !subdomains,
        };
        is_sound.then(|| Entry { host: host.to_string(), subdomains, port })
    }

    fn allows(&self, url: &Url) -> bool {
        let host = host_of(url);
        let fits = match self.subdomains {
            true => host.strip_suffix(&self.host).is_some_and(|start| start.len() > 1 && start.ends_with('.')),
            false => host == self.host,
        };
        fits && self.port.is_none_or(|port| url.port_or_known_default() == Some(port))
    }
}

fn host_of(url: &Url) -> &str {
    let host = url.host_str().unwrap_or_default();
    host.strip_suffix('.').unwrap_or(host)
}

impl TryFrom<Vec<String>> for Hosts {
    type Error = String;

    fn try_from(entries: Vec<String>) -> std::result::Result<Hosts, String> {
        let parse = |text: &String| {
            Entry::parse(text.trim()).ok_or_else(|| {
                // Whatever stands before an @ may be a password.
                let shown = quoted(text.rsplit('@').next().unwrap_or_default());
                format!(
                    "allowHosts: {shown} is not a host. Write example.com, *.example.com or localhost:3000, with no scheme, user or path"
                )
            })
        };
        entries.iter().map(parse).collect::<std::result::Result<_, _>>().map(Hosts)
    }
}

impl From<Hosts> for Vec<String> {
    fn from(hosts: Hosts) -> Vec<String> {
        let write = |Entry { host, subdomains, port }: Entry| {
            let port = port.map(|port| format!(":{port}")).unwrap_or_default();
            format!("{}{host}{port}", if subdomains { "*." } else { "" })
        };
        hosts.0.into_iter().map(write).collect()
    }
}

impl Hosts {
    /// A URL that reaches no host, such as `about:blank`, is allowed. One that does not parse is not.
    pub fn allows(&self, url: &str) -> bool {
        Url::parse(url)
            .is_ok_and(|url| !matches!(url.scheme(), "http" | "https") || self.0.iter().any(|entry| entry.allows(&url)))
    }

    /// These and the host of `url`, on its port unless that is the default one.
    pub fn with_host_of(mut self, url: &str) -> Hosts {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        self.0.extend(url.map(|url| Entry { host: host_of(&url).to_owned(), subdomains: false, port: url.port() }));
        self
    }

    pub fn and(mut self, others: &Hosts) -> Hosts {
        self.0.extend(others.0.iter().cloned());
        self
    }
}

/// Blocks document requests to other hosts.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Fence<'a> {
    pub hosts: &'a Hosts,
    /// For every tab and frame of the context, from now on. Otherwise for this call, this tab and its pop-ups.
    pub lasting: bool,
}
request!(Fence<'_> as "fence" => ());

/// The URLs that were blocked since the driver last said.
#[derive(Debug, Serialize, JsonSchema)]
pub struct TakeBlocked {}
request!(TakeBlocked as "takeBlocked" => Vec<String>);

impl Operation {
    /// Until this call ends, the tab and its pop-ups go to no other host. Their frames are left alone.
    pub async fn confine(&self, hosts: &Hosts) -> Result<()> {
        self.ask(&Fence { hosts, lasting: false }).await?;
        self.is_confined.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// Puts `allowHosts` into force. It comes before a call's first request, whichever that is.
    pub(crate) async fn raise_fence(&self) -> Result<()> {
        let Some(hosts) = &self.session.settings.allow_hosts else { return Ok(()) };
        let raise = || async { self.driver.ask(&Fence { hosts, lasting: true }).await };
        self.fence.get_or_try_init(raise).await.map(drop)
    }

    pub(crate) async fn take_blocked(&self) -> Result<Vec<String>> {
        if self.session.settings.allow_hosts.is_none() && !self.is_confined.load(Ordering::Relaxed) {
            return Ok(Vec::new());
        }
        Ok(self.ask(&TakeBlocked {}).await?.iter().map(|url| self.mask(&public_url(url))).collect())
    }

    /// Refuses a URL that `allowHosts` does not cover.
    pub fn check_host(&self, url: &str) -> Result<()> {
        match &self.session.settings.allow_hosts {
            Some(hosts) if !url.is_empty() && !hosts.allows(url) => Err(denied(&self.mask(&public_url(url)))),
            _ => Ok(()),
        }
    }

    /// Says so when a navigation failed because a redirect was blocked.
    pub(crate) async fn explain_blocked(&self, error: Error) -> Error {
        let blocked = self.take_blocked().await.unwrap_or_default();
        blocked.last().filter(|_| error.code() == Code::NavigationFailed).map_or(error, |url| denied(url))
    }
}

fn denied(shown_url: &str) -> Error {
    Code::ActionDenied
        .error(format!("{shown_url} is not on an allowed host"))
        .advice("Add its host to allowHosts (--allow-hosts) if it may be visited.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hosts(entries: &str) -> std::result::Result<Hosts, String> {
        Hosts::try_from(entries.split(' ').map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn allows_only_the_hosts_that_are_named() {
        let allowed = hosts("Shop.test *.docs.test localhost:3000 [::1] bücher.test secure.test:443").unwrap();
        let through_json = Hosts::try_from(Vec::from(allowed.clone())).unwrap();
        assert_eq!(allowed, through_json);
        for url in [
            "https://shop.test/a",
            "http://SHOP.test.:8080",
            "https://a.b.docs.test",
            "http://localhost:3000",
            "http://[0:0::1]:9",
            "https://xn--bcher-kva.test",
            "https://secure.test",
            "about:blank",
        ] {
            assert!(allowed.allows(url), "{url}");
        }
        for url in [
            "https://shop.test.other.test",
            "https://myshop.test",
            "https://www.shop.test",
            "https://shop.test@other.test",
            "https://other.test/shop.test",
            "https://other.test\\@shop.test",
            "https://shоp.test",
            "https://docs.test",
            "https://mydocs.test",
            "http://localhost:3001",
            "http://secure.test",
            "shop.test",
        ] {
            assert!(!allowed.allows(url), "{url}");
        }
    }

    #[test]
    fn refuses_entries_that_are_not_hosts() {
        for entry in
            ["https://a.test", "a.test/b", "", "*", "a.*.test", "*a.test", "a.test:x", "a,b", "*.10.0.0.1", ".a"]
        {
            assert!(hosts(entry).is_err(), "{entry}");
        }
        assert!(!hosts("ann:hunter2@a.test").unwrap_err().contains("hunter2"));
    }
}
