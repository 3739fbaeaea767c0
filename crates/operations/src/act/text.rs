//! Typing into a field.

use super::Control;
use crate::Result;
use crate::requests::Input;

pub(super) async fn fill(control: &Control<'_>, text: &str) -> Result<()> {
    let sent = control.send(&Input::Text { text: text.to_owned(), replaces: true, by_key: false }).await?;
    control.confirm(sent, Some(text), |state| state.value.as_deref() == Some(text), "did not take the value").await
}
