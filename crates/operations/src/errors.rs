//! The one error table: each code with whether a retry is safe, what it means, and what to do.

use std::fmt;

use jev_judge::{JudgeError, JudgeFault};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

pub type Result<T> = std::result::Result<T, Error>;

macro_rules! codes {
    ($($variant:ident = $name:literal, $retryable:literal, $meaning:literal, $advice:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Code {
            $(#[doc = $meaning] $variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            /// Whether the same call may succeed later, with no effect happening twice.
            pub fn retryable(self) -> bool {
                match self { $(Code::$variant => $retryable,)* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Code::$variant => $meaning,)* }
            }

            /// The last line of a message, unless the error brings its own. It may be empty.
            pub fn advice(self) -> &'static str {
                match self { $(Code::$variant => $advice,)* }
            }
        }
    };
}

codes! {
    Config = "CONFIG", false, "The options or the environment are wrong.", "";
    InvalidArgument = "INVALID_ARGUMENT", false, "An argument is missing, unknown or malformed.", "";
    InvalidUrl = "INVALID_URL", false, "The URL cannot be opened.", "Give a whole http or https URL.";
    InvalidSelector = "INVALID_SELECTOR", false, "A selector does not parse.", "";
    Busy = "BUSY", true, "Another call is using the Page.", "Await each call before starting the next.";
    Closed = "CLOSED", false, "The JevBrowser was closed.", "Make a new JevBrowser.";
    TabClosed = "TAB_CLOSED", false, "The tab was closed or has crashed.", "Open or select another tab.";
    Timeout = "TIMEOUT", true, "The time ran out before any effect.", "Raise timeoutMs if the page is just slow.";
    Cancelled = "CANCELLED", false, "The call was aborted before any effect.", "";
    BrowserLaunchFailed = "BROWSER_LAUNCH_FAILED", false, "No browser could be started or reached.", "";
    NavigationFailed = "NAVIGATION_FAILED", false, "The page did not load.", "";
    OperationFailed = "OPERATION_FAILED", false, "The browser refused, or something unforeseen went wrong.", "";
    RunFailed = "RUN_FAILED", false, "A goal ended on an unforeseen error.", "";
    ProviderError = "PROVIDER_ERROR", false, "The hosted judge could not be asked.", "";
    InvalidDecision = "INVALID_DECISION", false, "A judge's answer was malformed, or was not among the options.", "";
    ObservationLimit = "OBSERVATION_LIMIT", false, "The page is larger than can be observed.", "Pass exclude to leave out its largest part.";
    CandidateLimit = "CANDIDATE_LIMIT", false, "There are more candidates than a request may hold.", "Pass scope to narrow the page.";
    DecisionLimit = "DECISION_LIMIT", false, "A goal used up maxDecisions.", "";
    StepLimit = "STEP_LIMIT", false, "A goal used up maxSteps.", "";
    NoMatch = "NO_MATCH", false, "No element surely fits the step, or the one that does cannot take it.", "";
    ScopeNotFound = "SCOPE_NOT_FOUND", true, "The scope matches nothing that is rendered.", "Check the selector, or wait until that part of the page is shown.";
    AmbiguousTarget = "AMBIGUOUS_TARGET", false, "Several elements fit equally well.", "Name the row or section, or pass scope.";
    AmbiguousRegion = "AMBIGUOUS_REGION", false, "Several regions fit equally well.", "Pass scope.";
    AmbiguousSelection = "AMBIGUOUS_SELECTION", false, "Several options fit equally well.", "Give the option's whole label, or its value.";
    StalePlan = "STALE_PLAN", false, "The plan was used, or a later call replaced it.", "Call observe again.";
    StaleTarget = "STALE_TARGET", true, "The element is gone, or no longer stands for the same thing.", "Observe the page again.";
    StaleSnapshot = "STALE_SNAPSHOT", true, "The page kept navigating while it was being read.", "Wait for it to settle.";
    StaleDialog = "STALE_DIALOG", false, "Another dialog has replaced the one that was meant.", "";
    ActionDenied = "ACTION_DENIED", false, "allowAction or allowCommand did not permit it.", "";
    CapabilityDisabled = "CAPABILITY_DISABLED", false, "The command needs a capability that is off.", "";
    FileAccessDenied = "FILE_ACCESS_DENIED", false, "The path lies outside the permitted folders.", "";
    ActionFailed = "ACTION_FAILED", false, "Input was sent, but was not seen to reach its target.", "It was not repeated. Look at the page before trying again.";
    ActionInterrupted = "ACTION_INTERRUPTED", false, "The call was aborted or timed out after input was sent.", "The effect may have happened. Look at the page before trying again.";
    TargetObscured = "TARGET_OBSCURED", true, "Something covers the element; nothing was delivered.", "Close or scroll away what covers it, or handle it with page.addLocatorHandler.";
    UnresolvedAction = "UNRESOLVED_ACTION", false, "The option to choose could not be settled.", "";
    UnsupportedInput = "UNSUPPORTED_INPUT", false, "The control cannot take a value of this form.", "";
    ValueMismatch = "VALUE_MISMATCH", false, "The control did not take the value.", "It was not repeated.";
    DialogPending = "DIALOG_PENDING", true, "A dialog is open, and blocks the page.", "Answer it first: act('Accept the dialog'), act('Dismiss the dialog') or handle_dialog.";
    NoDialog = "NO_DIALOG", false, "No dialog is open.", "";
    NoFileChooser = "NO_FILE_CHOOSER", false, "No file chooser is open.", "";
    NoTrace = "NO_TRACE", false, "No trace is being recorded.", "";
    ExtractionMissing = "EXTRACTION_MISSING", false, "The page shows no sure source for a required value.", "";
    ExtractionSchema = "EXTRACTION_SCHEMA", false, "What the page shows does not satisfy the schema.", "";
    UnsupportedSchema = "UNSUPPORTED_SCHEMA", false, "The schema asks for something that cannot be copied from a page.", "";
    AssertionFailed = "ASSERTION_FAILED", false, "A native assertion does not hold.", "";
    SemanticAssertionFailed = "SEMANTIC_ASSERTION_FAILED", false, "The page says something different.", "";
    SemanticAssertionInconclusive = "SEMANTIC_ASSERTION_INCONCLUSIVE", false, "The comparison could not be settled.", "";
    SemanticNoMatch = "SEMANTIC_NO_MATCH", false, "Nothing on the page fits the description.", "";
    SemanticAmbiguous = "SEMANTIC_AMBIGUOUS", false, "Several texts fit the description.", "";
    SemanticInconclusive = "SEMANTIC_INCONCLUSIVE", false, "The best source is under the confidence threshold.", "";
    ContinuationNotFound = "CONTINUATION_NOT_FOUND", false, "The continuation is unknown or spent.", "";
    ContinuationConflict = "CONTINUATION_CONFLICT", false, "A resume altered a value or the scope.", "";
    ContinuationContextChanged = "CONTINUATION_CONTEXT_CHANGED", false, "The Page, its origin or its view has changed since the run stopped.", "";
    SessionNotFound = "SESSION_NOT_FOUND", false, "No session has that name.", "";
    SessionUnavailable = "SESSION_UNAVAILABLE", true, "The session does not answer.", "";
    SessionStartFailed = "SESSION_START_FAILED", false, "The session did not start.", "";
    SessionAccess = "SESSION_ACCESS", false, "The session's folder is not private to this user.", "";
    SessionModeMismatch = "SESSION_MODE_MISMATCH", false, "The session is open with other options, or by another version.", "";
    SessionError = "SESSION_ERROR", false, "The session failed in some other way.", "";
}

impl Code {
    pub fn named(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// What the command line exits with.
    pub fn exit_status(self) -> i32 {
        if self == Code::Cancelled { 130 } else { 1 }
    }

    /// `what` says what happened, in lower case, with page text already masked.
    pub fn error(self, what: impl Into<String>) -> Error {
        let (what, advice) = (what.into(), self.advice().into());
        Error(Box::new(Failure { code: self, retryable: self.retryable(), what, advice, fields: Map::new() }))
    }
}

/// Boxed, since nearly every function here returns one.
#[derive(Debug, Clone)]
pub struct Error(Box<Failure>);

#[derive(Debug, Clone)]
struct Failure {
    code: Code,
    retryable: bool,
    what: String,
    advice: String,
    fields: Map<String, Value>,
}

impl Error {
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// What happened, without the code and the advice.
    pub fn what(&self) -> &str {
        &self.0.what
    }

    /// Adds indented lines, such as the rival candidates.
    pub fn listing(mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Error {
        for line in lines {
            self.0.what.extend(["\n  ", line.as_ref()]);
        }
        self
    }

    pub fn advice(mut self, advice: impl Into<String>) -> Error {
        self.0.advice = advice.into();
        self
    }

    pub fn retryable(mut self, retryable: bool) -> Error {
        self.0.retryable = retryable;
        self
    }

    /// Sets a field of the thrown error: `details`, `partial` or `semantic`.
    pub fn with(mut self, field: &str, value: impl Serialize) -> Error {
        self.0.fields.insert(field.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    pub fn field(&self, field: &str) -> Option<&Value> {
        self.0.fields.get(field)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Failure { code, what, advice, .. } = &*self.0;
        write!(formatter, "{}: {what}{}{advice}", code.name(), if advice.is_empty() { "" } else { "\n" })
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut fields = Map::new();
        fields.insert("code".into(), self.code().name().into());
        fields.insert("message".into(), self.to_string().into());
        fields.insert("retryable".into(), self.0.retryable.into());
        fields.extend(self.0.fields.clone());
        fields.serialize(serializer)
    }
}

impl From<JudgeError> for Error {
    fn from(JudgeError { fault, message }: JudgeError) -> Error {
        match fault {
            JudgeFault::Config => Code::Config.error(message),
            JudgeFault::Provider { retryable } => Code::ProviderError.error(message).retryable(retryable),
            JudgeFault::InvalidAnswer => Code::InvalidDecision.error(message),
            JudgeFault::TooLarge => Code::CandidateLimit.error(message),
        }
    }
}
