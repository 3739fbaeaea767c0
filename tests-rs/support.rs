//! A page as the probe would report it, and a driver that follows a script, so that operations run with no browser.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use jev_operations::{Driver, Result};
use serde_json::{Value, json};

/// A list whose items each hold a name and a Delete button. The numbers say which nodes the items are.
pub fn list_of(items: &[(u32, &str)]) -> Value {
    let shapes = json!([["html", 3, "", [], ""], ["li", 3, "listitem", [], ""], ["button", 2, "button", [], "Delete"]]);
    let (mut rows, mut count, mut previous) = (vec![1, 0, 1, 1], 1, 1);
    for (place, &(key, _)) in items.iter().enumerate() {
        let key = 2 * i64::from(key) + 2;
        rows.extend([count, 1, key - previous, place as i64 + 1, 1, !(place as i64), 2, 2, 1, 1]);
        (count, previous) = (count + 3, key + 1);
    }
    let walk = json!({
        "url": "http://127.0.0.1/", "base": "", "title": "", "readyState": "complete",
        "scroll": { "y": 0, "maxY": 0, "height": 720 },
        "shapes": shapes, "texts": items.iter().map(|&(_, name)| name).collect::<Vec<_>>(), "rows": rows,
    });
    json!([{ "document": 1, "owner": null, "walk": walk }])
}

pub fn sent(delivery: &str) -> Value {
    let happenings = json!({ "url": "http://127.0.0.1/", "popups": [], "downloads": [], "blocked": [] });
    json!({ "sent": { "delivery": delivery, "navigated": false, "happenings": happenings } })
}

/// Answers requests in the order given, and never answers once the script has run out.
pub struct Script {
    replies: Mutex<VecDeque<(&'static str, Value)>>,
    pub asked: Mutex<Vec<&'static str>>,
}

impl Script {
    pub fn new(replies: impl IntoIterator<Item = (&'static str, Value)>) -> Arc<Script> {
        Arc::new(Script { replies: Mutex::new(replies.into_iter().collect()), asked: Mutex::default() })
    }
}

#[async_trait]
impl Driver for Script {
    async fn perform(&self, name: &'static str, _: String) -> Result<String> {
        self.asked.lock().unwrap().push(name);
        let Some((expected, reply)) = self.replies.lock().unwrap().pop_front() else {
            return std::future::pending().await;
        };
        assert_eq!(name, expected);
        Ok(reply.to_string())
    }
}
