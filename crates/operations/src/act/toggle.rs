//! Checkboxes, radios, switches and anything else with an on and an off.

use super::Control;
use crate::Result;
use crate::requests::Input;

pub(super) async fn set(control: &Control<'_>, on: bool) -> Result<()> {
    let before = control.inspect(None).await?.ok_or_else(|| control.stale())?;
    if before.checked == Some(on) {
        // Nothing needs sending, but the element must still be the one that was meant.
        return control.send(&Input::Reveal).await.map(drop);
    }
    let mut sent = control.send(&Input::CLICK).await?;
    // From the mixed state a click may reach either of the others.
    if before.checked.is_none() && sent.state.as_ref().is_some_and(|state| state.checked == Some(!on)) {
        sent = control.send(&Input::CLICK).await?;
    }
    control
        .confirm(
            sent,
            None,
            |state| state.checked == Some(on),
            if on { "did not become checked" } else { "stayed checked" },
        )
        .await
}
