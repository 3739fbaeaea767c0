//! How long to wait before asking again.

use std::time::{Duration, SystemTime};

use reqwest::header::{HeaderMap, RETRY_AFTER};

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const LONGEST_REQUESTED_WAIT: Duration = Duration::from_secs(60);

/// The wait after `retries` earlier retries. `chance` lies in 0..1, and takes off up to a quarter.
pub fn backoff(retries: u32, chance: f64) -> Duration {
    FIRST_WAIT.saturating_mul(2u32.saturating_pow(retries)).min(LONGEST_WAIT).mul_f64(1.0 - chance / 4.0)
}

/// The wait that the server asked for, unless it is too long to honour.
pub fn requested_wait(headers: &HeaderMap, now: SystemTime) -> Option<Duration> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let seconds =
        |text: &str, per_second: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? / per_second).ok();
    let until = |text: &str| Some(httpdate::parse_http_date(text).ok()?.duration_since(now).unwrap_or_default());
    let precise = text("retry-after-ms").and_then(|ms| seconds(ms, 1000.0));
    let standard = || text(RETRY_AFTER.as_str()).and_then(|text| seconds(text, 1.0).or_else(|| until(text)));
    precise.or_else(standard).filter(|wait| *wait <= LONGEST_REQUESTED_WAIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait_ms(headers: &[(&'static str, &str)]) -> Option<u128> {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        requested_wait(&headers, SystemTime::UNIX_EPOCH).map(|wait| wait.as_millis())
    }

    #[test]
    fn backoff_doubles_to_a_cap_less_jitter() {
        assert_eq!([0, 1, 2, 4, 99].map(|retries| backoff(retries, 0.0).as_millis()), [500, 1000, 2000, 5000, 5000]);
        assert_eq!(backoff(0, 1.0).as_millis(), 375);
    }

    #[test]
    fn the_servers_wait_wins_up_to_a_minute() {
        assert_eq!(wait_ms(&[("retry-after-ms", "250"), ("retry-after", "9")]), Some(250));
        assert_eq!(wait_ms(&[("retry-after-ms", "soon"), ("retry-after", "1.5")]), Some(1500));
        assert_eq!(wait_ms(&[("retry-after", "Thu, 01 Jan 1970 00:00:07 GMT")]), Some(7000));
        for unusable in ["61", "-1", "NaN", "1e400", "later"] {
            assert_eq!(wait_ms(&[("retry-after", unusable)]), None, "{unusable}");
        }
    }
}
