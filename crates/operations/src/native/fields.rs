//! Giving fields their values.

use jev_page::{ControlKind, quoted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::deed::{Deed, Wanted};
use super::target::Named;
use super::{Aim, Outcome, Place, invalid, outcome};
use crate::act::Control;
use crate::requests::{Happenings, Input};
use crate::{Code, Operation, Result, request};

#[derive(Deserialize, JsonSchema)]
pub struct TypeArguments {
    #[serde(flatten)]
    aim: Aim,
    text: String,
    /// Key by key.
    slowly: Option<bool>,
    /// Then press Enter.
    submit: Option<bool>,
}

pub async fn type_text(op: &Operation, TypeArguments { aim, text, slowly, submit }: TypeArguments) -> Result<Outcome> {
    let control = Deed::Type { text, slowly: slowly == Some(true) }.on(op, aim.required()?).await?;
    if submit == Some(true) && !op.is_held_by_dialog() {
        control.loosely().send(&Input::key("Enter")).await?;
    }
    outcome(op).await
}

#[derive(Deserialize, JsonSchema)]
pub struct CheckArguments {
    #[serde(flatten)]
    aim: Aim,
    checked: Option<bool>,
}

pub async fn check(op: &Operation, CheckArguments { aim, checked }: CheckArguments) -> Result<Outcome> {
    Deed::Check(checked.unwrap_or(true)).on(op, aim.required()?).await?;
    outcome(op).await
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum By {
    Value,
    Label,
}

#[derive(Deserialize, JsonSchema)]
pub struct SelectOptionArguments {
    #[serde(flatten)]
    aim: Aim,
    values: Option<Vec<String>>,
    indices: Option<Vec<usize>>,
    by: Option<By>,
}

pub async fn select_option(op: &Operation, arguments: SelectOptionArguments) -> Result<Outcome> {
    let named_by = match arguments.by {
        Some(By::Value) => Wanted::Value,
        Some(By::Label) => Wanted::Label,
        None => Wanted::Either,
    };
    let wanted = match (arguments.values, arguments.indices) {
        (Some(values), None) => values.into_iter().map(named_by).collect(),
        (None, Some(indices)) => indices.into_iter().map(Wanted::Index).collect(),
        _ => return Err(invalid("select_option takes either values or indices")),
    };
    Deed::Choose(wanted).on(op, arguments.aim.required()?).await?;
    outcome(op).await
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum FieldType {
    Textbox,
    Checkbox,
    Radio,
    Combobox,
    Slider,
}

/// A string, a number or a boolean.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(try_from = "serde_json::Value")]
#[schemars(inline, description = "", extend("type" = ["string", "number", "boolean"]))]
pub struct Scalar(pub(super) String);

impl TryFrom<serde_json::Value> for Scalar {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> std::result::Result<Scalar, Self::Error> {
        match value {
            serde_json::Value::String(text) => Ok(Scalar(text)),
            serde_json::Value::Number(_) | serde_json::Value::Bool(_) => Ok(Scalar(value.to_string())),
            _ => Err("a string, a number or a boolean is needed"),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "FormField")]
pub struct Field {
    #[serde(flatten)]
    aim: Aim,
    name: Option<String>,
    #[serde(rename = "type")]
    kind: Option<FieldType>,
    value: Scalar,
}

#[derive(Deserialize, JsonSchema)]
pub struct FillFormArguments {
    fields: Vec<Field>,
}

#[derive(Serialize, JsonSchema)]
pub struct Counted {
    #[serde(flatten)]
    outcome: Outcome,
    /// How many fields were filled, or files given.
    count: usize,
}

impl Field {
    fn deed(&self, control: &Control<'_>) -> Result<Deed> {
        let (page, text) = (&control.page, self.value.0.clone());
        let kind = self.kind.unwrap_or(match page.kind(control.id) {
            ControlKind::Toggle | ControlKind::Radio => FieldType::Checkbox,
            ControlKind::Select | ControlKind::Listbox | ControlKind::Combobox => FieldType::Combobox,
            _ => FieldType::Textbox,
        });
        match kind {
            FieldType::Textbox | FieldType::Slider => Ok(Deed::Type { text, slowly: false }),
            FieldType::Combobox => Ok(Deed::Choose(vec![Wanted::Either(text)])),
            FieldType::Checkbox | FieldType::Radio => {
                text.parse().map(Deed::Check).map_err(|_| invalid(format!("{} takes true or false", control.line())))
            }
        }
    }

    async fn resolve<'a>(&self, op: &'a Operation, is_first: bool) -> Result<(Control<'a>, Deed)> {
        let control = self.aim.required()?.control(op, op.patience(), |_, _| !is_first).await?;
        let control = Deed::Check(true).retarget(control);
        let deed = self.deed(&control)?;
        deed.check_fit(&control).map(|()| (control, deed))
    }
}

/// Finds every field before it fills any. It stops at a dialog.
pub async fn fill_form(op: &Operation, FillFormArguments { fields }: FillFormArguments) -> Result<Counted> {
    if fields.is_empty() {
        return Err(invalid("fields is empty"));
    }
    let stopped = |at: usize, filled: usize| {
        let name = fields[at].name.as_deref().map(|name| format!(" ({})", quoted(&op.mask(name))));
        [format!("at fields[{at}]{}; {filled} of {} were filled", name.unwrap_or_default(), fields.len())]
    };
    let mut resolved = Vec::new();
    for (at, field) in fields.iter().enumerate() {
        resolved.push(field.resolve(op, at == 0).await.map_err(|error| error.listing(stopped(at, 0)))?);
    }
    let mut count = 0;
    while count < resolved.len() && !op.is_held_by_dialog() {
        let ((control, deed), effects) = (&resolved[count], op.effects());
        let mut filled = deed.apply(control, op.patience()).await;
        // An earlier field may have redrawn this one, and a selector means whatever matches it now.
        let was_replaced = filled.as_ref().is_err_and(|error| error.code() == Code::StaleTarget);
        if let (true, named @ Named::Selector { .. }) =
            (was_replaced && op.effects() == effects, fields[count].aim.required()?)
        {
            filled = deed.on(op, named).await.map(drop);
        }
        filled.map_err(|error| error.listing(stopped(count, count)))?;
        count += 1;
    }
    Ok(Counted { outcome: outcome(op).await?, count })
}

#[derive(Deserialize, JsonSchema)]
pub struct FileUploadArguments {
    #[serde(flatten)]
    aim: Aim,
    paths: Option<Vec<String>>,
}

/// Gives files to a file input that is not rendered, or else to the open chooser.
#[derive(Debug, Serialize, JsonSchema)]
pub struct GiveFiles {
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    paths: Vec<String>,
}
request!(GiveFiles as "giveFiles" => Happenings);

pub async fn file_upload(op: &Operation, FileUploadArguments { aim, paths }: FileUploadArguments) -> Result<Counted> {
    let read = |path: &String| op.session.readable_file(path, &quoted(&op.mask(path)));
    let paths: Vec<String> = paths.iter().flatten().map(read).collect::<Result<_>>()?;
    let (count, place) = (paths.len(), aim.place(op).await?);
    let rendered = match aim.optional()? {
        Some(named) => named.control(op, op.started, |_, _| false).await.is_ok().then_some(named),
        None => None,
    };
    match rendered {
        Some(named) => drop(Deed::Upload(paths).on(op, named).await?),
        None => {
            op.begin_effect();
            op.note(op.ask(&GiveFiles { place, paths }).await?).await?;
        }
    }
    Ok(Counted { outcome: outcome(op).await?, count })
}
