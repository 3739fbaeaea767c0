use super::*;

/// Asserts each task as `Aim subject: data`, where a datum is `first hint=value`.
#[track_caller]
fn check(text: &str, values: serde_json::Value, expected: &[&str]) {
    let values: GoalValues = serde_json::from_value(values).unwrap();
    let brief = Brief::read(text, values.inputs().unwrap());
    let show = |(index, task): (usize, &Task)| {
        let data = brief.inputs.iter().filter(|input| input.task == Some(index) && input.path.is_none());
        let data =
            data.filter(|input| task.subject.as_ref().is_none_or(|subject| !subject.span.contains(&input.words.start)));
        let data: Vec<_> = data
            .map(|input| format!("{}={}", input.hints.first().map_or("", String::as_str), input.value.text))
            .collect();
        let subject = task.subject.as_ref().map(|subject| subject.query.text.as_str()).unwrap_or_default();
        format!("{:?} {subject}: {}", task.aim, data.join(", ")).trim().to_owned()
    };
    assert_eq!(brief.tasks.iter().enumerate().map(show).collect::<Vec<_>>(), expected);
}

#[test]
fn clauses_that_add_to_a_form_are_one_task() {
    let values = serde_json::json!({ "name": "Ada", "type": "x" });
    check("Add a member with the given name and type, make it active and save it", values, &["Create :"]);
    check(
        "Create a ticket titled \"A, and b\" with priority High and type Bug",
        serde_json::json!({}),
        &["Create : title=A, and b, priority=High, type=Bug"],
    );
}

#[test]
fn subjects_are_told_from_data() {
    let none = || serde_json::json!({});
    check("Set the city of the customer Mira Holt to Oslo", none(), &["Change Mira Holt: city=Oslo"]);
    check("Change Mira Holt's city to Oslo", none(), &["Change Mira Holt: city=Oslo"]);
    check("Rename the Blue mug product to Teal mug", none(), &["Change Blue mug: name=Teal mug"]);
    check("Delete the user named login and confirm", serde_json::json!({ "login": "mh" }), &["Remove mh:"]);
    check("Find the note by Mira and click the star icon to mark it", none(), &["Perform Mira:"]);
}

#[test]
fn steps_follow_one_another() {
    let text = "Enter the name \"a\" and the code \"b\" into the fields, then press Go.";
    check(text, serde_json::json!({}), &["Enter : name=a, code=b", "Gesture :"]);
}

#[test]
fn constraints_and_stepping_stones_are_no_tasks() {
    let brief = Brief::read(
        "Reach the article on Tides; stepping stones such as Moon count as progress; never type",
        Vec::new(),
    );
    assert_eq!((brief.tasks.len(), brief.waypoints.len(), brief.limits.typing), (1, 1, true));
}
