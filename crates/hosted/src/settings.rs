//! Where requests go, and which key may go with them.

use std::fmt;
use std::time::Duration;

use reqwest::header::HeaderValue;
use url::{Host, Url};

use crate::Fault;

const HOSTED_ORIGIN: &str = "https://api.typesafe.ai";
const DEFAULT_MODEL: &str = "jev-latest";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);

/// The caller's options. What they leave out, or leave blank, comes from the environment.
#[derive(Clone, Default)]
pub struct Settings {
    pub api_key: Option<String>,
    pub base_url: Option<String>,
    pub model: Option<String>,
    /// For one HTTP attempt, body included.
    pub timeout: Option<Duration>,
}

/// The option or variable that a key came from.
pub type KeySource = &'static str;

#[derive(Clone)]
pub struct Endpoint {
    pub url: Url,
    pub model: String,
    pub timeout: Duration,
    pub(crate) authorization: Option<(KeySource, HeaderValue)>,
}

impl Settings {
    /// Whether the caller wants a provider at all: a key or an address is set.
    pub fn names_provider(&self, env: &dyn Fn(&str) -> Option<String>) -> bool {
        let variables = ["JEV_API_KEY", "TYPESAFE_API_KEY", "JEV_BASE_URL"].map(env);
        [&self.api_key, &self.base_url].into_iter().chain(&variables).any(|value| filled(value.clone()).is_some())
    }

    /// The endpoint to use. It may lack the key that it needs: see [`Endpoint::is_missing_key`].
    pub fn endpoint(&self, env: &dyn Fn(&str) -> Option<String>) -> Result<Endpoint, Fault> {
        let first = |option: &'static str, given: &Option<String>, variables: &[&'static str]| {
            let from_env = || variables.iter().find_map(|&name| Some((name, filled(env(name))?)));
            filled(given.clone()).map(|value| (option, value)).or_else(from_env)
        };
        let (url_source, base) =
            first("baseURL", &self.base_url, &["JEV_BASE_URL"]).unwrap_or(("baseURL", HOSTED_ORIGIN.into()));
        let url = system_one_url(&base).map_err(|flaw| Fault::Setting(format!("{url_source} {flaw}")))?;
        // The account's key is for the vendor alone, whatever address a script or a stray variable names.
        let variables: &[_] =
            if is_hosted(&url) { &["JEV_API_KEY", "TYPESAFE_API_KEY"] } else { &["JEV_ENDPOINT_API_KEY"] };
        let authorization = match first("apiKey", &self.api_key, variables) {
            Some((source, _)) if url.scheme() != "https" && !is_loopback(&url) => {
                return Err(Fault::Setting(format!(
                    "the key in {source} is sent only over HTTPS or to this machine\nGive {url_source} an https address, or remove the key."
                )));
            }
            Some((source, key)) => Some((source, bearer(source, &key)?)),
            None => None,
        };
        let model = first("model", &self.model, &["JEV_MODEL"]).map_or(DEFAULT_MODEL.into(), |(_, model)| model);
        Ok(Endpoint { url, model, timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT), authorization })
    }
}

impl Endpoint {
    /// The vendor's service needs a key; any other endpoint may do without.
    pub fn is_missing_key(&self) -> bool {
        self.authorization.is_none() && is_hosted(&self.url)
    }

    pub fn key_source(&self) -> Option<KeySource> {
        self.authorization.as_ref().map(|(source, _)| *source)
    }

    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {} with the key from {:?}", self.model, self.url, self.key_source())
    }
}

/// Whether `url` names this machine.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

fn is_hosted(url: &Url) -> bool {
    url.origin().ascii_serialization() == HOSTED_ORIGIN
}

fn filled(value: Option<String>) -> Option<String> {
    value.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn bearer(source: KeySource, key: &str) -> Result<HeaderValue, Fault> {
    let header = HeaderValue::from_str(&format!("Bearer {key}")).ok();
    let mut header = header.filter(|_| key.bytes().all(|byte| byte.is_ascii_graphic())).ok_or_else(|| {
        Fault::Setting(format!("the key in {source} holds a space, a line break or a non-ASCII character"))
    })?;
    header.set_sensitive(true);
    Ok(header)
}

/// Gateways document their address with or without the route, so either is taken.
fn system_one_url(base: &str) -> Result<Url, &'static str> {
    let parsed = Url::parse(base).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = parsed.ok_or("must be an http or https address, such as http://localhost:8080")?;
    if !url.username().is_empty() || url.password().is_some() || url.query().is_some() || url.fragment().is_some() {
        return Err("must hold no credentials, query or fragment; a key goes in apiKey or JEV_ENDPOINT_API_KEY");
    }
    let path = url.path().trim_end_matches('/');
    let root = path.strip_suffix("/v1/systemone").or(path.strip_suffix("/v1")).unwrap_or(path);
    url.set_path(&format!("{root}/v1/systemone"));
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ACCOUNT: &[(&str, &str)] = &[("JEV_API_KEY", "jev"), ("TYPESAFE_API_KEY", "vendor")];

    fn environment(variables: &[(&str, &str)]) -> impl Fn(&str) -> Option<String> {
        |name| variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string())
    }

    fn resolve(api_key: &str, base_url: &str, variables: &[(&str, &str)]) -> Result<Endpoint, Fault> {
        Settings { api_key: Some(api_key.into()), base_url: Some(base_url.into()), ..Settings::default() }
            .endpoint(&environment(variables))
    }

    fn key_sent(api_key: &str, base_url: &str, variables: &[(&str, &str)]) -> Option<String> {
        let (_, header) = resolve(api_key, base_url, variables).unwrap().authorization?;
        Some(header.to_str().unwrap().replace("Bearer ", ""))
    }

    #[test]
    fn the_option_comes_first_and_blank_means_unset() {
        assert_eq!(key_sent("given", "", ACCOUNT).unwrap(), "given");
        assert_eq!(key_sent(" ", "", ACCOUNT).unwrap(), "jev");
        assert_eq!(key_sent("", "", &[("JEV_API_KEY", ""), ("TYPESAFE_API_KEY", "vendor\r\n")]).unwrap(), "vendor");
        assert_eq!(resolve("", "", &[("JEV_MODEL", " ")]).unwrap().model, "jev-latest");
        assert_eq!(resolve("", "", &[("JEV_MODEL", "jev-1.14.0")]).unwrap().model, "jev-1.14.0");
    }

    #[test]
    fn account_keys_go_to_the_hosted_origin_alone() {
        assert_eq!(key_sent("", "https://API.typesafe.ai:443/", ACCOUNT).unwrap(), "jev");
        for other in [
            "http://api.typesafe.ai",
            "https://api.typesafe.ai:8443",
            "https://api.typesafe.ai.example.com",
            "https://example.com/api.typesafe.ai",
            "http://127.0.0.1:8080",
        ] {
            assert_eq!(key_sent("", other, ACCOUNT), None, "{other}");
        }
        assert_eq!(key_sent("", "", &[("JEV_API_KEY", "jev"), ("JEV_BASE_URL", "https://example.com")]), None);
    }

    #[test]
    fn an_endpoint_key_never_goes_to_the_hosted_origin() {
        let variables = &[("JEV_ENDPOINT_API_KEY", "own"), ("TYPESAFE_BASE_URL", "https://example.com")];
        assert_eq!(key_sent("", "https://example.com", variables).unwrap(), "own");
        assert!(resolve("", "", variables).unwrap().is_missing_key());
        assert!(!Settings::default().names_provider(&environment(variables)));
        assert!(Settings::default().names_provider(&environment(ACCOUNT)));
    }

    #[test]
    fn a_key_needs_https_or_loopback() {
        for local in ["http://localhost:1", "http://127.0.0.2:1", "http://[::1]:1"] {
            assert_eq!(key_sent("given", local, &[]).unwrap(), "given");
        }
        for remote in ["http://example.com", "http://localhost.example.com", "http://192.0.2.1"] {
            assert!(resolve("given", remote, &[]).unwrap_err().to_string().contains("only over HTTPS"), "{remote}");
            assert!(!resolve("", remote, &[]).unwrap().is_missing_key());
        }
    }

    #[test]
    fn a_bad_setting_is_named_and_not_quoted() {
        for (key, url, named) in [
            ("", "localhost:8080/s3cret", "baseURL"),
            ("", "https://me:s3cret@example.com", "baseURL"),
            ("", "https://example.com?key=s3cret", "baseURL"),
            ("s3cret\nX-Other: 1", "", "apiKey"),
        ] {
            let message = resolve(key, url, &[]).unwrap_err().to_string();
            assert!(message.contains(named) && !message.contains("s3cret"), "{message}");
        }
    }

    #[test]
    fn the_route_is_added_once() {
        for base in ["/api", "/api/", "/api/v1", "/api/v1/systemone/"] {
            let endpoint = resolve("", &format!("https://example.com{base}"), &[]).unwrap();
            assert_eq!(endpoint.url.as_str(), "https://example.com/api/v1/systemone");
        }
    }
}
