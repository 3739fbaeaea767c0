//! Exact assertions on an element or on the tab.

use std::time::Instant;

use jev_page::{Flags, clip, public_url, quoted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::Scalar;
use super::target::Named;
use super::{Aim, Place, invalid};
use crate::{Code, Operation, Result, View, request};

const LONGEST_SHOWN: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Property {
    Visible,
    Hidden,
    Enabled,
    Text,
    Value,
    Checked,
    Count,
    Url,
    Title,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AssertArguments {
    #[serde(flatten)]
    pub aim: Aim,
    pub property: Property,
    pub expected: Option<Scalar>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "NativeVerification")]
pub struct Verified {
    #[schemars(extend("const" = "complete"))]
    status: &'static str,
    #[schemars(extend("const" = "verified"))]
    reason: &'static str,
}

pub(super) const VERIFIED: Verified = Verified { status: "complete", reason: "verified" };

/// Reads one property of the tab, or of the one element at `place`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Examine {
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    property: Property,
}
request!(Examine as "examine" => Examined);

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Examined {
    /// How many elements match.
    pub(super) count: usize,
    /// Null unless exactly one does and it has the property.
    #[schemars(extend("tsType" = "unknown"))]
    value: Value,
}

impl AssertArguments {
    /// Refuses what could never hold, without looking at a page.
    pub fn check(&self) -> Result<()> {
        self.wanted().map(drop)
    }

    fn name(&self) -> String {
        format!("{:?}", self.property).to_lowercase()
    }

    fn wanted(&self) -> Result<Value> {
        use Property::{Checked, Count, Enabled, Hidden, Title, Url, Visible};
        let (name, given) = (self.name(), self.expected.as_ref().map(|expected| expected.0.as_str()));
        match (self.property, self.aim.optional()?) {
            (Url | Title, Some(_)) => return Err(invalid(format!("{name} is the tab's, and takes no target"))),
            (Url | Title, None) => {}
            _ => drop(self.aim.required()?),
        }
        let (wanted, sort) = match self.property {
            Visible | Hidden | Enabled | Checked => {
                (given.unwrap_or("true").parse::<bool>().ok().map(Value::from), "true or false")
            }
            Count => (given.and_then(|count| count.parse::<usize>().ok()).map(Value::from), "a whole number"),
            _ => (given.map(Value::from), "a string"),
        };
        wanted.ok_or_else(|| invalid(format!("to assert {name}, expected must be {sort}")))
    }
}

pub async fn assert(op: &Operation, arguments: AssertArguments) -> Result<Verified> {
    let wanted = arguments.wanted()?;
    match await_value(op, &arguments, &wanted, op.patience()).await? {
        Ok(()) => Ok(VERIFIED),
        Err(found) => {
            let subject = arguments.aim.optional()?.map_or("the tab".to_owned(), |named| named.shown(op));
            let lines = differences(op, &arguments, &wanted, &found).await?;
            Err(Code::AssertionFailed
                .error(format!("{subject}: {} is not as expected", arguments.name()))
                .listing(lines))
        }
    }
}

/// One look. What is absent, or is one of several, does not hold.
pub async fn holds(op: &Operation, arguments: &AssertArguments) -> Result<bool> {
    Ok(await_value(op, arguments, &arguments.wanted()?, op.started).await?.is_ok())
}

/// The inner error is what was last found instead.
pub(super) async fn await_value(
    op: &Operation,
    arguments: &AssertArguments,
    wanted: &Value,
    until: Instant,
) -> Result<std::result::Result<(), Examined>> {
    loop {
        let found = look(op, &arguments.aim, arguments.property).await?;
        if found.value == *wanted {
            return Ok(Ok(()));
        }
        if !op.await_change(until).await? {
            return Ok(Err(found));
        }
    }
}

async fn look(op: &Operation, aim: &Aim, property: Property) -> Result<Examined> {
    let is_of_presence = matches!(property, Property::Visible | Property::Hidden | Property::Count);
    let place = match aim.optional()? {
        None => None,
        Some(Named::Selector { selector, frame }) => Some(Place::Selector { selector: selector.to_owned(), frame }),
        Some(Named::Ref(name)) => {
            let known = op.session.state().refs.address(name);
            let page = op.observe(&View::default()).await?;
            // An element that has left can be said to be absent. One that has changed is no longer what was meant.
            let departed = known.filter(|&address| is_of_presence && page.find(address).is_none());
            let present = || op.session.resolve(name, &page).map(|id| page.address(id));
            Some(Place::Address(departed.map_or_else(present, Ok)?))
        }
    };
    let Examined { count, value } = op.ask(&Examine { place, property }).await?;
    let value = match property {
        Property::Count => count.into(),
        Property::Visible if count == 0 => false.into(),
        Property::Hidden if count == 0 => true.into(),
        _ => value,
    };
    Ok(Examined { count, value })
}

async fn differences(
    op: &Operation,
    arguments: &AssertArguments,
    wanted: &Value,
    found: &Examined,
) -> Result<Vec<String>> {
    if let (Property::Value, 1, Some(named)) = (arguments.property, found.count, arguments.aim.optional()?) {
        let field = named.control(op, op.started, |_, _| false).await;
        if !field.is_ok_and(|field| !field.page[field.id].is(Flags::SECRET)) {
            return Ok(vec!["the value of a password, or of a field that is not shown, is not reported".to_owned()]);
        }
    }
    let show = |value: &Value| match value.as_str() {
        Some(text) => quoted(&clip(&op.mask(text), LONGEST_SHOWN)),
        None => value.to_string(),
    };
    let url = |value: &Value| public_url(value.as_str().unwrap_or_default());
    let received = match &found.value {
        Value::Null if found.count == 1 => format!("an element that has no {}", arguments.name()),
        Value::Null => format!("{} matching elements", found.count),
        value if arguments.property == Property::Url && url(value) == url(wanted) => {
            format!("{} with another query or fragment", show(&url(value).into()))
        }
        value if arguments.property == Property::Url => show(&url(value).into()),
        value => show(value),
    };
    Ok(vec![format!("expected: {}", show(wanted)), format!("received: {received}")])
}
