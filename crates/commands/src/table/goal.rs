//! Carrying a whole instruction through.

use std::time::Duration;

use async_trait::async_trait;
use jev_goal::browse::{BrowseArguments, BrowseResult};
use jev_goal::{Writer, requests};
use jev_hosted::TextHelper;
use jev_judge::JudgeError;
use jev_operations::{Operation, Result};

use crate::describe::Types;
use crate::{Command, Exposure, Shows, command};

const GOAL_TIMEOUT: Duration = Duration::from_secs(60);
const BROWSE_TIMEOUT: Duration = Duration::from_secs(180);

pub fn commands() -> Vec<Command> {
    vec![
        command!("run", Destructive, jev_goal::run, "Carry out a goal given in plain words, and verify it.")
            .lasting(GOAL_TIMEOUT)
            .asking_judges(),
        command!("resume", Destructive, jev_goal::resume, "Go on with a goal that stopped. It never saves twice.")
            .lasting(GOAL_TIMEOUT)
            .asking_judges(),
        command!(
            "browse",
            Destructive,
            browse,
            "Pursue a goal from a URL under guards, or review a site as a visitor."
        )
        .lasting(BROWSE_TIMEOUT)
        .positional(&[])
        .showing(Shows::Nothing)
        .exposed(Exposure::NotInMcp),
    ]
}

pub fn requests(types: &mut Types) {
    types.request::<requests::ListConcealed>();
    types.request::<requests::ListExchanges>();
}

struct Helper(TextHelper);

#[async_trait]
impl Writer for Helper {
    async fn write(&self, goal: &str, field: &str, page: &str) -> Result<Option<String>> {
        Ok(self.0.write(goal, field, page).await.map_err(JudgeError::from)?)
    }
}

async fn browse(op: &Operation, arguments: BrowseArguments) -> Result<BrowseResult> {
    let helper = TextHelper::configured().map_err(JudgeError::from)?.map(Helper);
    jev_goal::browse::browse(op, arguments, helper.as_ref().map(|helper| helper as &dyn Writer)).await
}
