//! `jev-browser session`: a command on each line of stdin, and its envelope on each line of stdout.

use jev_operations::Code;
use serde_json::Value;
use tokio::io::BufReader;

use super::Line;
use super::place::Place;
use crate::json::{self, Object};
use crate::reply::{self, Failure, Reply};
use crate::sessions::Named;
use crate::stdio;

/// The exit status: 1 if any command failed, or else 2 if any stopped short.
pub async fn run(line: &Line<'_>) -> Result<i32, Failure> {
    let session = line.text("session").map(|name| Named::new(line.process, name)).transpose()?;
    let place = Place::new(line.process, session, line.setup().await?)?;
    let outcome = answer_all(line, &place).await;
    place.leave().await;
    outcome
}

async fn answer_all(line: &Line<'_>, place: &Place<'_>) -> Result<i32, Failure> {
    if let Some(url) = line.text("url") {
        place.go_to(url, false).await?;
    }
    let (mut input, mut status, mut number) = (BufReader::new(stdio::input()), 0, 0);
    while let Some(Some(bytes)) = line.process.stop.run_until_cancelled(stdio::read_line(&mut input)).await {
        number += 1;
        if bytes.as_ref().is_ok_and(|bytes| bytes.trim_ascii().is_empty()) {
            continue;
        }
        let subject = format!("line {number} of stdin (one whole object goes on each)");
        let mut request = bytes.and_then(|bytes| json::object(json::parse(&bytes, &subject)?, &subject));
        let id = request.as_mut().ok().and_then(|request| request.shift_remove("id"));
        let reply = async { answer(place, request?).await }.await;
        status = match (status, reply::exit_status(&reply)) {
            (1, _) | (_, 0) => status,
            (_, latest) => latest,
        };
        let mut envelope = reply::envelope(reply);
        if let Some((fields, id)) = envelope.as_object_mut().zip(id) {
            fields.shift_insert(0, "id".into(), id);
        }
        if !stdio::print(&envelope.to_string()) {
            break;
        }
    }
    Ok(status)
}

async fn answer(place: &Place<'_>, mut arguments: Object) -> Reply {
    match arguments.shift_remove("command") {
        Some(Value::String(command)) => place.call(&command, arguments).await,
        _ => Err(Code::InvalidArgument.error("each line needs a \"command\"").into()),
    }
}
