//! Puts the values that were found back into the objects of the schema.

use serde_json::{Map, Value};

use super::schema::{Shape, Slot};
use crate::{Error, Result};

/// A value, or why the page has none.
pub(super) type Found = std::result::Result<Value, Error>;

/// Builds a slot from its leaves, in order.
pub(super) fn assemble(slot: &Slot, leaves: &mut dyn Iterator<Item = Found>) -> Result<Value> {
    build(slot, leaves)?.or_else(|absent| if slot.is_nullable { Ok(Value::Null) } else { Err(absent) })
}

/// An object is absent if all of it is, and an error if only a required part is.
fn build(slot: &Slot, leaves: &mut dyn Iterator<Item = Found>) -> Result<Found> {
    let Shape::Object(properties) = &slot.shape else { return Ok(leaves.next().expect("one value for each leaf")) };
    let (mut object, mut absent, mut has_any) = (Map::new(), None, false);
    for (name, property) in properties {
        match build(property, leaves)? {
            Ok(value) => {
                has_any = true;
                object.insert(name.clone(), value);
            }
            Err(_) if property.is_optional => {}
            Err(_) if property.is_nullable => drop(object.insert(name.clone(), Value::Null)),
            Err(error) => absent = absent.or(Some(error)),
        }
    }
    match absent {
        Some(error) if has_any => Err(error),
        Some(error) => Ok(Err(error)),
        None => Ok(Ok(Value::Object(object))),
    }
}
