// Generated from the Rust tables by scripts/generate.mjs. Do not edit.

export type DecisionQuestion =
  | {
      type: 'choice';
      instructions?: unknown;
      criteria: {
        [k: string]: unknown;
      };
    }
  | {
      type: 'noul';
      instructions?: unknown;
      criteria?: {
        [k: string]: unknown;
      };
    }
  | {
      type: 'score';
      instructions?: unknown;
      criteria: unknown[];
    };
/**
 * The element that a Locator or a Playwright selector matches. It fails unless there is exactly one.
 */
export type Resolve =
  | {
      locator: {$held: number};
    }
  | {
      selector: {
        selector: string;
        /**
         * An index into Playwright's `page.frames()`.
         */
        frame: number;
      };
    };
export type Input =
  | {
      kind: 'click';
      button: Button;
      count: number;
      modifiers: string[];
    }
  | {
      kind: 'hover';
    }
  | {
      kind: 'focus';
    }
  | {
      kind: 'blur';
    }
  | {
      kind: 'commit';
    }
  | {
      kind: 'reveal';
    }
  | {
      kind: 'scroll';
      across: number;
      down: number;
      unit: ScrollUnit;
    }
  | {
      kind: 'keys';
      keys: string[];
    }
  | {
      kind: 'text';
      text: string;
      replaces: boolean;
      byKey: boolean;
    }
  | {
      kind: 'choose';
      options: Witnesses[];
    }
  | {
      kind: 'assign';
      value: string;
    }
  | {
      kind: 'files';
      paths: string[];
    }
  | {
      kind: 'pickFiles';
      paths: string[];
    }
  | {
      kind: 'drag';
      to: GuardedTarget;
    };
export type Button = 'left' | 'right' | 'middle';
export type ScrollUnit = 'pixel' | 'view' | 'whole';
/**
 * An element for Playwright to work on.
 */
export type ElementPlace =
  | {
      address: Address;
    }
  | {
      selector: {
        selector: string;
        frame: number;
      };
    };
export type Traverse = 'back' | 'forward' | 'reload';
/**
 * Tabs are named by `pageId`. A new one is selected; when the selected one closes, its opener or a neighbour is.
 */
export type ChangeTabs =
  | {
      open: {};
    }
  | {
      select: number;
    }
  | {
      close: number;
    };
export type CloseReader = number;
export type Checked = true | false | 'mixed';
/**
 * The step of the cascade that decided.
 */
export type Tier = 'exact' | 'replay' | 'embedded' | 'hosted' | 'custom';
export type ActionKind =
  | 'click'
  | 'dblclick'
  | 'rightclick'
  | 'hover'
  | 'focus'
  | 'fill'
  | 'clear'
  | 'check'
  | 'uncheck'
  | 'select'
  | 'deselect'
  | 'press'
  | 'upload'
  | 'drag'
  | 'scroll'
  | 'dialog';
export type Direction = 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom';
export type EffectStatus = 'executed' | 'dialog';
export type ChooseResult =
  | {
      schema: string;
      selected_id: string;
      confidence: number;
      reason: string;
      observation_id: string;
      probabilities: {
        [k: string]: number;
      };
    }
  | ShownRequests;
export type AskResult =
  | {
      answers: {
        [k: string]: DecisionAnswer;
      };
      usage: Tokens;
      latency_ms: number;
    }
  | {
      error: string;
      detail: string;
    }
  | ShownRequests;
export type DecisionAnswer =
  | {
      type: 'choice';
      choice: string;
      confidence: number;
      probabilities?: {
        [k: string]: number;
      };
    }
  | {
      type: 'noul';
      /**
       * The probability of yes.
       */
      noul: number;
    }
  | {
      type: 'score';
      /**
       * The expected level, counted from 0.
       */
      score: number;
      confidence: number;
      legend?: unknown;
      probabilities?: {
        [k: string]: number;
      };
    };
export type RunStatus = ('complete' | 'stopped') | 'unverified';
export type RunReason =
  | 'verified'
  | 'ui-readback'
  | 'model-complete'
  | 'effect-unknown'
  | 'condition-unmet'
  | 'step-limit'
  | 'dialog'
  | 'permission-required'
  | 'missing-input'
  | 'unresolved-input'
  | 'ambiguous'
  | 'validation'
  | 'no-match'
  | 'value-mismatch'
  | 'error';
export type EffectKind = 'input' | 'advance' | 'commit';
export type EffectState = 'attempted' | 'observed' | 'unknown';
export type VerificationSource = 'caller' | 'inferred';
export type VerificationBasis = 'ui-readback' | 'assertion' | 'condition';
export type RegionPurpose = 'act' | 'readback';
export type BlockerReason =
  | 'semantic-permission-required'
  | 'no-match'
  | 'ambiguous'
  | 'low-confidence'
  | 'unsupported-selection'
  | 'missing-value'
  | 'value-mismatch'
  | 'validation'
  | 'captcha'
  | 'second-factor'
  | 'credentials'
  | 'host-not-allowed'
  | 'not-asked'
  | 'needs-consent'
  | 'forbidden'
  | 'dialog'
  | 'budget';
export type Walks = unknown;
export type Performed =
  | {
      obstacle: Obstacle;
    }
  | {
      sent: Sent;
    };
/**
 * Why no input was sent.
 */
export type Obstacle =
  | {
      kind: 'stale';
    }
  | {
      kind: 'covered';
      by: number;
      /**
       * The document of `by`, if not the target's.
       */
      document?: number;
    }
  | {
      kind: 'hidden';
    }
  | {
      kind: 'disabled';
    }
  | {
      kind: 'moving';
    }
  | {
      kind: 'unfocusable';
    }
  | {
      kind: 'atEnd';
    };
export type Delivery = 'delivered' | 'blocked' | 'interrupted' | 'unseen';
export type SnapshotFormat = 'json' | 'tree';
export type ChoiceRequestSchema = 'jev.action_choice_request_v1';
export type ExtractField =
  | ExtractFieldType
  | {
      type: ExtractFieldType;
      description?: string;
      nullable?: boolean;
    };
export type ExtractFieldType = 'string' | 'number' | 'integer' | 'boolean';
export type Expectations = AssertArguments[] | AssertArguments;
export type SemanticProperty = 'text' | 'value' | 'checked' | 'attribute';
export type EngineChoice = EngineName | {$held: number};
export type EngineName = 'auto' | 'embedded' | 'hosted';
export type ReplayMode = 'off' | 'auto' | 'frozen';

/**
 * Calls `engine.decide`. A failure is retryable if the handler gives it that mark.
 */
export interface AskEngine {
  engine: {$held: number};
  request: DecisionRequest;
  maxRetries: number;
}
/**
 * Questions about one state. They are answered independently, and their ids are hidden from the model.
 */
export interface DecisionRequest {
  /**
   * A string, an object or an array.
   */
  state: {
    [k: string]: unknown;
  };
  questions: {
    [k: string]: DecisionQuestion;
  };
}
/**
 * Lists the parts of the page that are not rendered, such as closed menus and tabs.
 */
export interface ListConcealed {}
/**
 * Lists the tab's navigations and scripted requests. The first of a call starts the noting.
 */
export interface ListExchanges {
  /**
   * Forgets those so far.
   */
  afresh: boolean;
}
/**
 * Walks every frame.
 */
export interface Observe {
  /**
   * CSS selectors; a node says which of them it matches.
   */
  marks: string[];
  exclude: string[];
  maxNodes: number;
}
/**
 * Marks elements that have pointer listeners, and says whether it found new ones.
 */
export interface FindListeners {}
/**
 * Returns at the page's next change, or after `ms`.
 */
export interface AwaitChange {
  ms: number;
}
/**
 * Runs Playwright's actionability waits, and so the caller's locator handlers, for up to `ms`. It sends no input.
 */
export interface Steady {
  address?: Address;
  ms: number;
}
/**
 * Names a live element to the driver, across observations.
 */
export interface Address {
  document: number;
  node: number;
}
/**
 * Reads a control as it is now. The reply is null when it is gone.
 */
export interface Inspect {
  address: Address;
  /**
   * What was typed. A password's value is reported only if it equals this.
   */
  typed?: string;
}
/**
 * One guarded input. Without a target, keys go wherever the focus is.
 */
export interface Gesture {
  target?: GuardedTarget;
  input: Input;
  /**
   * False for a control that is hidden by design, and worked without the pointer.
   */
  checksCover: boolean;
}
/**
 * What the probe compares with the live DOM at the moment of an effect.
 */
export interface Witnesses {
  node: number;
  role: string;
  name: string;
  href?: string;
  /**
   * The record or dialog that must still contain it.
   */
  holder?: number;
  texts: Testimony[];
}
/**
 * A string that an element must still show.
 */
export interface Testimony {
  node: number;
  text: string;
  /**
   * It is the element's value, not one of its text nodes.
   */
  isValue: boolean;
  /**
   * It says which record the target belongs to.
   */
  ofRecord: boolean;
}
/**
 * An element as it was when it was decided on.
 */
export interface GuardedTarget {
  address: Address;
  witnesses: Witnesses;
}
/**
 * Reports happenings, waiting up to `ms` for the first. A pending dialog is always among them.
 */
export interface AwaitHappening {
  ms: number;
}
export interface AnswerDialog {
  id: number;
  accept: boolean;
  promptText?: string;
}
export interface SaveDownload {
  id: number;
  path: string;
}
/**
 * Navigates, as far as `DOMContentLoaded` or a dialog.
 */
export interface Goto {
  url: string;
}
/**
 * Calls one of the caller's functions with `argument`, or with the Page if there is none. Only `true` is true.
 */
export interface CallBack {
  function: {$held: number};
  argument?: unknown;
  timeoutMs: number;
}
/**
 * An attribute of the one element that a Locator matches, or null. The walk reports only a few.
 */
export interface ReadAttribute {
  locator: {$held: number};
  name: string;
}
/**
 * Blocks document requests to other hosts.
 */
export interface Fence {
  /**
   * Entries such as `example.com`, `*.example.com` (its subdomains only) and `localhost:3000`.
   */
  hosts: string[];
  /**
   * For every tab and frame of the context, from now on. Otherwise for this call, this tab and its pop-ups.
   */
  lasting: boolean;
}
/**
 * The URLs that were blocked since the driver last said.
 */
export interface TakeBlocked {}
/**
 * Unguarded pointer input, after moving to `point` if there is one.
 */
export interface UseMouse {
  action: 'move' | 'click' | 'down' | 'up' | 'wheel';
  /**
   * @minItems 2
   * @maxItems 2
   */
  point?: [number, number];
  button: Button;
  /**
   * @minItems 2
   * @maxItems 2
   */
  delta: [number, number];
}
/**
 * Gives files to a file input that is not rendered, or else to the open chooser.
 */
export interface GiveFiles {
  place?: ElementPlace;
  paths: string[];
}
/**
 * Reads one property of the tab, or of the one element at `place`.
 */
export interface Examine {
  place?: ElementPlace;
  property: 'visible' | 'hidden' | 'enabled' | 'text' | 'value' | 'checked' | 'count' | 'url' | 'title';
}
export interface ListTabs {}
export interface ListFrames {}
export interface Viewport {
  width: number;
  height: number;
}
/**
 * Replies with the image in base64.
 */
export interface Capture {
  place?: ElementPlace;
  path?: string;
  type: 'png' | 'jpeg';
  fullPage: boolean;
  scale: 'css' | 'device';
  omitBackground: boolean;
  timeout: number;
}
/**
 * Has Playwright write a file.
 */
export interface WriteArtifact {
  path: string;
  artifact:
    | {
        kind: 'pdf';
        format: string;
        printBackground: boolean;
      }
    | {
        kind: 'storageState';
      }
    | {
        kind: 'trace';
      }
    | {
        kind: 'download';
        id: number;
      };
}
export interface StartTrace {}
/**
 * Waits up to `ms` for there to be one.
 */
export interface ListDownloads {
  allTabs: boolean;
  ms: number;
}
export interface CancelDownload {
  id: number;
}
export interface LogQuery {
  allTabs: boolean;
  sinceNavigation: boolean;
  /**
   * Forgets the entries of those tabs afterwards.
   */
  clear: boolean;
}
export interface Evaluate {
  source: string;
  arg?: unknown;
  place?: ElementPlace;
  frame: number;
}
export interface InitScript {
  script: string;
}
export interface StorageArguments {
  area?: 'local' | 'session';
  action: 'get' | 'set' | 'delete' | 'clear' | 'list';
  name?: string;
  value?: string;
}
export interface CookiesArguments {
  action: 'list' | 'add' | 'clear';
  /**
   * List or clear only what these would be sent.
   */
  urls?: string[];
  /**
   * Each has name, value, and url or domain and path.
   */
  cookies?: {
    [k: string]: unknown;
  }[];
}
export interface RouteArguments {
  action: 'fulfill' | 'abort' | 'remove';
  /**
   * A URL glob.
   */
  pattern: string;
  status?: number;
  body?: string;
  contentType?: string;
}
export interface OpenReader {}
/**
 * Navigates as far as `DOMContentLoaded`, and gives the HTTP status.
 */
export interface Visit {
  reader: number;
  url: string;
}
/**
 * True once the page has loaded, holds still, and has no request in flight and no timer due within `ms`.
 */
export interface AwaitRest {
  reader: number;
  ms: number;
  /**
   * Intervals and polling count too.
   */
  everyTimer: boolean;
}
export interface ObserveReader {
  reader: number;
  observe: Observe;
}
export interface Events {
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
  /**
   * Pages and frames that were not loaded, because their host is not allowed.
   */
  blocked?: string[];
}
export interface Popup {
  pageId: number;
  url: string;
}
export interface SavedDownload {
  filename: string;
  /**
   * Where it was saved, inside `outputDir`.
   */
  path: string;
}
export interface Dialog {
  id: number;
  type: string;
  message: string;
  defaultValue: string;
  pageId: number;
  /**
   * It is still open, and blocks the page.
   */
  pending: boolean;
  /**
   * How it was answered, where the browser says.
   */
  accepted?: boolean;
}
export interface Snapshot {
  id: string;
  url: string;
  title: string;
  /**
   * Empty in the tree format, as is `texts`.
   */
  elements: ObservedElement[];
  texts: ObservedText[];
  records?: ObservedRecord[];
  /**
   * False when records were left out, or a list has mounted only some of its rows.
   */
  recordInventoryComplete?: boolean;
  /**
   * Lines such as `- button "Submit" [ref=e4]`.
   */
  tree?: string;
  /**
   * The page is still loading.
   */
  busy?: boolean;
  truncated: boolean;
  truncatedElements: boolean;
  truncatedTexts: boolean;
  /**
   * What is missing, and how to get it.
   */
  notice?: string;
  scroll: ScrollPosition;
}
/**
 * An observed control.
 */
export interface ObservedElement {
  /**
   * Its ref.
   */
  id: string;
  frame: number;
  role: string;
  /**
   * The accessible name.
   */
  name: string;
  /**
   * The text beside a field that has no proper name.
   */
  label?: string;
  context: string;
  tag: string;
  inputType: string;
  disabled: boolean;
  readOnly: boolean;
  fillable: boolean;
  fieldName?: string;
  formId?: string;
  formName?: string;
  popup?: string;
  /**
   * The `id`s in its `aria-controls`.
   */
  controls?: string[];
  /**
   * For an option, the `id` of its list.
   */
  listboxId?: string;
  expanded?: boolean;
  selected?: boolean;
  required?: boolean;
  multiple?: boolean;
  filled?: boolean;
  /**
   * What a field shows. Only snapshots have it, and never for a password.
   */
  value?: string;
  checked?: Checked;
  options?: ElementOption[];
  /**
   * How many options a select has, when `options` lists only some.
   */
  optionCount?: number;
}
export interface ElementOption {
  index: number;
  label: string;
  value: string;
  selected: boolean;
  disabled: boolean;
}
/**
 * A line of text on the page.
 */
export interface ObservedText {
  id: string;
  frame: number;
  role: string;
  text: string;
  context: string;
  truncated?: boolean;
}
/**
 * A row, list item or card.
 */
export interface ObservedRecord {
  id: string;
  frame: number;
  context: string;
  textIds: string[];
  parentId?: string;
}
export interface ScrollPosition {
  y: number;
  maxY: number;
  height: number;
}
export interface Observed {
  /**
   * Null when nothing fits.
   */
  plan: Plan | null;
}
/**
 * What a step would do. It works once, and holds no values.
 */
export interface Plan {
  id: string;
  snapshotId: string;
  /**
   * The action in one line.
   */
  description: string;
  /**
   * The plain Playwright statements with the same effect, over `page` and `values`.
   */
  code: string;
  confidence: number;
  decision: Decision;
  action: PlanAction;
}
/**
 * Who decided, as results report it.
 */
export interface Decision {
  tier: Tier;
  /**
   * Set when exactly one model took part.
   */
  model?: string;
  models?: string[];
  usage?: Usage;
  /**
   * What had changed, for each recorded verdict that was decided again.
   */
  repairs?: string[];
  elapsedMs: number;
}
export interface PlanAction {
  kind: ActionKind;
  target?: ObservedElement;
  /**
   * The name of the value; `quoted_0` for the instruction's first quotation, `instruction` for its plain words.
   */
  valueKey?: string;
  option?: PlanOption;
  optionIndices?: number[];
  key?: string;
  direction?: Direction;
  /**
   * Where a drag ends.
   */
  destination?: ObservedElement;
  dialog?: Dialog;
  accept?: boolean;
}
/**
 * What an operation spent on providers.
 */
export interface Usage {
  requests: number;
  questions: number;
  /**
   * Rounds of requests that had to wait for one another.
   */
  serialDecisionDepth: number;
  inputTokens: number;
  outputTokens: number;
  providerMs: number;
}
export interface PlanOption {
  /**
   * Absent when the list is not open yet.
   */
  index?: number;
  label: string;
  value: string;
}
export interface ActResult {
  status: EffectStatus;
  plan: Plan;
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
  /**
   * Pages and frames that were not loaded, because their host is not allowed.
   */
  blocked?: string[];
}
/**
 * What an input came to, with whatever it set off.
 */
export interface Tabs {
  tabs: ListedTab[];
  status?: EffectStatus;
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url?: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
  /**
   * Pages and frames that were not loaded, because their host is not allowed.
   */
  blocked?: string[];
}
export interface ListedTab {
  index: number;
  selected: boolean;
  url: string;
  title: string;
  pageId: number;
}
/**
 * What an input came to, with whatever it set off.
 */
export interface Scrolled {
  status: EffectStatus;
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
  /**
   * Pages and frames that were not loaded, because their host is not allowed.
   */
  blocked?: string[];
  /**
   * False when there was no further to go.
   */
  moved: boolean;
}
/**
 * What an input came to, with whatever it set off.
 */
export interface NativeResult {
  status: EffectStatus;
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
  /**
   * Pages and frames that were not loaded, because their host is not allowed.
   */
  blocked?: string[];
}
/**
 * What an input came to, with whatever it set off.
 */
export interface Counted {
  status: EffectStatus;
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
  /**
   * Pages and frames that were not loaded, because their host is not allowed.
   */
  blocked?: string[];
  /**
   * How many fields were filled, or files given.
   */
  count: number;
}
export interface FindResult {
  matches: FoundElement[];
  total: number;
  /**
   * More matches follow: pass `offset`.
   */
  truncated: boolean;
  path?: string;
}
export interface FoundElement {
  ref: string;
  role: string;
  /**
   * A control's label, or the text around the match.
   */
  text: string;
  value?: string;
  context?: string;
  /**
   * For a text, the controls of its row or card.
   */
  controls?: string[];
}
export interface PageMarkdown {
  url: string;
  title: string;
  markdown: string;
  truncated: boolean;
  /**
   * Where `read` goes on, when the Markdown was cut.
   */
  nextOffset?: number;
  /**
   * What is missing, and how to get it.
   */
  notice?: string;
  path?: string;
}
export interface Researched {
  /**
   * One for each URL, in order.
   */
  results: ResearchEntry[];
}
export interface ResearchEntry {
  url: string;
  title: string;
  markdown: string;
  truncated: boolean;
  /**
   * Where `read` goes on, when the Markdown was cut.
   */
  nextOffset?: number;
  /**
   * What is missing, and how to get it.
   */
  notice?: string;
  path?: string;
  /**
   * Where it led, if that is another page.
   */
  finalUrl?: string;
  /**
   * Why there is no Markdown.
   */
  error?: {code: string; message: string; retryable: boolean};
}
export interface NativeVerification {
  status: 'complete';
  reason: 'verified';
}
export interface Frames {
  frames: ListedFrame[];
}
export interface ListedFrame {
  /**
   * What `frame` takes, beside a selector.
   */
  index: number;
  name: string;
  url: string;
  title: string;
}
export interface Screenshot {
  mimeType: string;
  /**
   * In base64.
   */
  data: string;
  path?: string;
}
/**
 * A result that is one word, and the file that was written if there is one.
 */
export interface NativeReport {
  status?: string;
  path?: string;
}
/**
 * A result that is one word, and the file that was written if there is one.
 */
export interface Downloads {
  downloads?: ListedDownload[];
  status?: string;
  path?: string;
}
export interface ListedDownload {
  id: number;
  index: number;
  filename: string;
  url: string;
  pageId: number;
  /**
   * How many times its tab had navigated.
   */
  navigation: number;
}
export interface LoggedMessages {
  messages: LoggedMessage[];
  path?: string;
}
export interface LoggedMessage {
  /**
   * An uncaught exception is an `error`.
   */
  type: string;
  text: string;
  url: string;
  pageId: number;
}
export interface LoggedRequests {
  requests: LoggedRequest[];
  path?: string;
}
export interface LoggedRequest {
  method: string;
  url: string;
  resourceType: string;
  pageId: number;
  status?: number;
  failure?: string;
}
/**
 * What an input came to, with whatever it set off.
 */
export interface Evaluated {
  value: unknown;
  path?: string;
  status?: EffectStatus;
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url?: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
  /**
   * Pages and frames that were not loaded, because their host is not allowed.
   */
  blocked?: string[];
}
export interface Stored {
  /**
   * The item, or for `list` an object of them all; otherwise null.
   */
  value: unknown;
}
/**
 * A result that is one word, and the file that was written if there is one.
 */
export interface Cookies {
  cookies?: {
    [k: string]: unknown;
  }[];
  status?: string;
  path?: string;
}
/**
 * What a call would send. It is empty when the call needs no provider.
 */
export interface ShownRequests {
  requests: ShownRequest[];
}
export interface ShownRequest {
  /**
   * Where it would be posted. A custom engine has no address.
   */
  url?: string;
  /**
   * The key stands as the name of its setting.
   */
  headers: {
    [k: string]: string;
  };
  body: unknown;
}
export interface Tokens {
  input_tokens: number;
  output_tokens: number;
}
export interface Extraction {
  data: unknown;
  /**
   * By path: `rows.0.total`, or `value` for a lone value.
   */
  evidence: {
    [k: string]: Evidence;
  };
  /**
   * The page has mounted only some of a list's records.
   */
  incomplete?: boolean;
  snapshotId: string;
  decision: Decision;
}
/**
 * The place on the page that a value was read from.
 */
export interface Evidence {
  sourceId: string;
  frame: number;
  role: string;
  /**
   * The line, field value or address that holds the value.
   */
  text: string;
  /**
   * Where the value stands in `text`: `text.slice(start, end)` in JavaScript.
   */
  span: Span;
  /**
   * What the page calls the value.
   */
  label?: string;
  context: string;
  /**
   * `href`, `value` or `checked`, when the value is not the element's text.
   */
  attribute?: string;
  /**
   * The state of a checkbox or a tick.
   */
  value?: boolean;
  /**
   * In an extraction, the value as it stands in the data.
   */
  copiedValue?: {
    [k: string]: unknown;
  };
}
export interface Span {
  start: number;
  end: number;
}
export interface RunResult {
  status: RunStatus;
  reason: RunReason;
  url: string;
  steps: RunStep[];
  inputs: RunInput[];
  effects: RunEffect[];
  checkpoints: Checkpoint[];
  regions: RunRegion[];
  blockers: Blocker[];
  verification?: Verification;
  continuation?: Continuation;
  usage: Usage;
  /**
   * The steps as Playwright code.
   */
  code: string;
}
export interface RunStep {
  status: EffectStatus;
  plan: Plan;
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
  /**
   * Pages and frames that were not loaded, because their host is not allowed.
   */
  blocked?: string[];
  /**
   * The three best, the chosen one among them.
   */
  candidates: RunCandidate[];
  /**
   * The text helper wrote what was typed.
   */
  generated?: boolean;
}
export interface RunCandidate {
  role: string;
  name: string;
  context: string;
  probability: number;
}
export interface RunInput {
  /**
   * A JSON Pointer into `values`.
   */
  path: string;
  applied: boolean;
  /**
   * A saved record showed it.
   */
  readback: boolean;
  /**
   * The name of its field.
   */
  target?: string;
  resolution?: InputResolution;
}
export interface RunEffect {
  id: string;
  kind: EffectKind;
  status: EffectState;
  input?: string;
}
export interface Checkpoint {
  id: string;
  effectId: string;
  verification: Verification;
  inputPaths: string[];
  resultRecordId?: string;
}
export interface Verification {
  source: VerificationSource;
  basis: VerificationBasis;
  recordId?: string;
  /**
   * The paths of the values that the record shows, and of those that it does not.
   */
  readback: string[];
  unobserved: string[];
  semanticInputs?: string[];
}
export interface RunRegion {
  purpose: RegionPurpose;
  name: string;
  role: string;
  frame: number;
}
export interface Blocker {
  reason: BlockerReason;
  /**
   * What stands in the way, with the page's own words for a validation error.
   */
  message: string;
  inputPath?: string;
  target?: BlockerTarget;
  confidence?: number;
  threshold?: number;
  /**
   * What it was torn between.
   */
  candidates?: RunCandidate[];
}
export interface InputResolution {
  /**
   * Always `semantic`.
   */
  source: string;
  confidence: number;
  threshold: number;
  options: PlanOption[];
  model?: string;
  models: string[];
}
export interface BlockerTarget {
  ref: string;
  name: string;
  role: string;
  frame: number;
}
export interface Continuation {
  id: string;
  reason: RunReason;
  /**
   * `commit` while a save is unproven.
   */
  pendingEffect?: EffectKind;
}
export interface BrowseResult {
  /**
   * 0 when `expect` was found, 4 when not, and 5 when the way led off the allowed hosts.
   */
  exitCode: number;
  verified: boolean;
  goals: Outing[];
  summary: string[];
}
export interface Outing {
  goal: string;
  status: RunStatus;
  reason: RunReason;
  /**
   * The addresses in the order reached. It stopped at the last.
   */
  path: string[];
  steps: RunStep[];
  blockers: Blocker[];
  error?: string;
}
export interface ExportedSpec {
  /**
   * A test that needs only @playwright/test. It is both JavaScript and TypeScript.
   */
  code: string;
  /**
   * The environment variables that it reads its values from.
   */
  variables: string[];
  path?: string;
}
export interface Target {
  ref: string;
  snapshotId: string;
  confidence: number;
  evidence: Evidence;
  /**
   * Set when exactly one model took part.
   */
  model?: string;
  models?: string[];
}
export interface Targets {
  targets: Target[];
}
export interface Comparison {
  status: 'passed' | 'failed' | 'inconclusive';
  choice: 'equivalent' | 'different' | 'insufficient_evidence';
  /**
   * How sure the comparison is.
   */
  confidence: number;
  /**
   * How sure it is that the right text was compared.
   */
  sourceConfidence: number;
  threshold: number;
  sourceThreshold: number;
  /**
   * Whether code or a model compared the texts.
   */
  source: 'deterministic' | 'semantic';
  tier: Tier;
  /**
   * Why it did not pass.
   */
  reason?: string;
  evidence: Evidence;
  /**
   * An assertion reads its source again before it returns; a comparison does not.
   */
  freshness: 'snapshot' | 'verified' | 'changed';
  /**
   * What a changed source shows now, if it is still there.
   */
  currentEvidence?: Evidence;
  /**
   * Set when exactly one model took part.
   */
  model?: string;
  models?: string[];
  /**
   * That of the whole batch.
   */
  usage: SemanticUsage;
}
/**
 * What an operation spent on providers.
 */
export interface SemanticUsage {
  requests: number;
  questions: number;
  /**
   * Rounds of requests that had to wait for one another.
   */
  serialDecisionDepth: number;
  inputTokens: number;
  outputTokens: number;
  providerMs: number;
  observationMs: number;
  verificationMs: number;
}
export interface Comparisons {
  results: Comparison[];
  usage: SemanticUsage;
}
export interface InstalledModels {
  models: InstalledModel[];
}
export interface InstalledModel {
  name: string;
  purpose: string;
  folder: string;
  /**
   * False if it was already there and sound.
   */
  downloaded: boolean;
}
export interface Concealed {
  document: number;
  /**
   * The rendered element around it, and the one before it.
   */
  parent: number;
  previous?: number;
  /**
   * The element whose markup points at it.
   */
  namedBy?: number;
  texts: string[];
}
export interface Exchange {
  method: string;
  host: string;
  /**
   * Absent until it has ended; 0 when it failed with no answer.
   */
  status?: number;
}
export interface ControlState {
  value?: string;
  valueNow?: string;
  checked?: boolean;
  /**
   * The labels of a native select's chosen options.
   */
  selected: string[];
  focused: boolean;
}
export interface Sent {
  delivery: Delivery;
  /**
   * The target just afterwards, unless it is gone or a dialog blocks the page.
   */
  state?: ControlState;
  /**
   * For an HTML drag, whether the drop fired on the destination.
   */
  dropped?: boolean;
  /**
   * For a click, what took it: the target, or the label or frame that is drawn in its place.
   */
  pointed?: number;
  /**
   * The input replaced the document of its frame or of the tab.
   */
  navigated: boolean;
  happenings: Happenings;
}
/**
 * What the tab did on its own since the driver last said.
 */
export interface Happenings {
  url: string;
  /**
   * The latest dialog, whether held or answered by the caller's own listener.
   */
  dialog?: Dialog;
  popups: Popup[];
  downloads: StartedDownload[];
}
export interface StartedDownload {
  id: number;
  filename: string;
}
export interface Examined {
  /**
   * How many elements match.
   */
  count: number;
  /**
   * Null unless exactly one does and it has the property.
   */
  value: unknown;
}
export interface Returned {
  value?: unknown;
  happenings: Happenings;
}
export interface GotoArguments {
  /**
   * An http or https URL.
   */
  url: string;
}
/**
 * The part of the page that a call looks at.
 */
export interface SnapshotArguments {
  /**
   * `json` lists elements, texts and records; `tree` gives indented lines.
   */
  format?: SnapshotFormat;
  /**
   * The most bytes of output: 20,000 unless raised.
   */
  maxBytes?: number;
  maxElements?: number;
  maxTexts?: number;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
/**
 * The part of the page that a call looks at.
 */
export interface ObserveArguments {
  /**
   * One step in plain words, such as "Click Save" or "Fill Email with email".
   */
  instruction: string;
  values?: Values;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
export interface Values {
  [k: string]: string | number | boolean;
}
/**
 * The part of the page that a call looks at.
 */
export interface ActArguments {
  /**
   * One step in plain words, such as "Click Save" or "Fill Email with email".
   */
  instruction?: string;
  /**
   * The id of a plan from `observe`, in place of an instruction.
   */
  planId?: string;
  values?: Values;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
export interface NoArguments {}
export interface TabsArguments {
  action?: 'list' | 'new' | 'select' | 'close' | null;
  index?: number;
  url?: string;
}
export interface ScrollArguments {
  /**
   * Pixels down, or up if negative. Default 400.
   */
  y?: number;
  x?: number;
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
}
export interface ClickArguments {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  button?: Button;
  doubleClick?: boolean;
  modifiers?: ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[];
}
export interface Aim {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
}
export interface TypeArguments {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  text: string;
  /**
   * Key by key.
   */
  slowly?: boolean;
  /**
   * Then press Enter.
   */
  submit?: boolean;
}
export interface PressKeyArguments {
  /**
   * Such as Enter or Control+a.
   */
  key: string;
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
}
export interface CheckArguments {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  checked?: boolean;
}
export interface SelectOptionArguments {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  values?: string[];
  indices?: number[];
  by?: 'value' | 'label' | null;
}
export interface FillFormArguments {
  fields: FormField[];
}
export interface FormField {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  name?: string;
  type?: 'textbox' | 'checkbox' | 'radio' | 'combobox' | 'slider' | null;
  value: string | number | boolean;
}
export interface DragArguments {
  startTarget?: string;
  endTarget?: string;
  startRef?: string;
  endRef?: string;
  startElement?: string;
  endElement?: string;
  frame?: number;
}
export interface MouseArguments {
  action: 'move' | 'click' | 'down' | 'up' | 'wheel';
  x?: number;
  y?: number;
  button?: Button;
  deltaX?: number;
  deltaY?: number;
}
export interface FileUploadArguments {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  paths?: string[];
}
export interface HandleDialogArguments {
  accept: boolean;
  promptText?: string;
}
/**
 * The part of the page that a call looks at.
 */
export interface FindArguments {
  text?: string;
  regex?: string;
  maxResults?: number;
  offset?: number;
  filename?: string;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
/**
 * The part of the page that a call looks at.
 */
export interface ReadArguments {
  /**
   * Only the main content.
   */
  main?: boolean;
  maxBytes?: number;
  offset?: number;
  filename?: string;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
export interface ResearchArguments {
  urls: string[];
  /**
   * Default 5.
   */
  max_concurrent?: number;
  /**
   * For each URL.
   */
  maxBytes?: number;
  pageTimeoutMs?: number;
  /**
   * False keeps navigation too.
   */
  main?: boolean;
}
export interface WaitForArguments {
  text?: string;
  textGone?: string;
  /**
   * Seconds.
   */
  time?: number;
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  state?: 'visible' | 'hidden' | 'attached' | 'detached' | null;
}
export interface AssertArguments {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  property: 'visible' | 'hidden' | 'enabled' | 'text' | 'value' | 'checked' | 'count' | 'url' | 'title';
  expected?: string | number | boolean;
}
export interface ScreenshotArguments {
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  filename?: string;
  fullPage?: boolean;
  type?: 'png' | 'jpeg' | null;
  scale?: 'css' | 'device' | null;
  omitBackground?: boolean;
}
export interface PdfArguments {
  filename?: string;
  /**
   * Default A4.
   */
  format?: string;
  printBackground?: boolean;
}
export interface DownloadsArguments {
  action?: 'list' | 'save' | 'cancel' | null;
  id?: number;
  index?: number;
  filename?: string;
  allTabs?: boolean;
}
export interface ConsoleArguments {
  level?: 'error' | 'warning' | 'info' | 'debug' | null;
  /**
   * False: only since the last navigation.
   */
  all?: boolean;
  allTabs?: boolean;
  clear?: boolean;
  filename?: string;
}
export interface NetworkArguments {
  /**
   * False: omit loaded images, scripts etc.
   */
  static?: boolean;
  /**
   * URL regex.
   */
  filter?: string;
  /**
   * False: only since the last navigation.
   */
  all?: boolean;
  allTabs?: boolean;
  clear?: boolean;
  filename?: string;
}
export interface EvaluateArguments {
  /**
   * (arg) => ..., or with a target (element, arg) => ...
   */
  function: string;
  arg?: unknown;
  target?: string;
  ref?: string;
  element?: string;
  frame?: number;
  filename?: string;
}
export interface StorageStateArguments {
  filename?: string;
}
export interface TraceArguments {
  action: 'start' | 'stop';
  filename?: string;
}
export interface ChoiceRequest {
  schema: ChoiceRequestSchema;
  /**
   * What the agent is trying to do, in at most 2,000 characters.
   */
  goal: string;
  /**
   * Echoed in the reply, so that the caller can tell which observation was judged.
   */
  observation_id?: string;
  /**
   * Up to 100 things on the page.
   */
  regions?: ChoiceRegion[];
  /**
   * Up to 16 earlier choices, oldest first.
   */
  history?: PastChoice[];
  /**
   * 2 to 32 possible moves, `reobserve` and `abstain` among them.
   */
  candidates: ChoiceCandidate[];
  /**
   * Check the request and answer `reobserve`, asking no judge.
   */
  mock?: boolean;
  /**
   * Return what would be sent to the hosted judge, and send nothing.
   */
  showRequest?: boolean;
}
export interface ChoiceRegion {
  id: string;
  role?: string;
  label: string;
  interactive?: boolean;
}
export interface PastChoice {
  selected_id?: string;
  outcome?: string;
}
export interface ChoiceCandidate {
  id: string;
  description: string;
}
export interface AskRequest {
  /**
   * What the questions are about: a string, an object or an array, of at most 60,000 characters.
   */
  state: {
    [k: string]: unknown;
  };
  /**
   * A map from id to `{type, instructions, criteria?}`, or a list of these with an optional `id`. The type is
   * `choice`, `noul` or `score`.
   */
  questions: {
    [k: string]: unknown;
  };
  /**
   * Seconds to wait for the answers; 5 by default.
   */
  timeout?: number;
  /**
   * Return what would be sent to the hosted judge, and send nothing.
   */
  showRequest?: boolean;
}
/**
 * The part of the page that a call looks at.
 */
export interface ExtractArguments {
  /**
   * What to read. It may name a row, or filter records: "the open invoices".
   */
  instruction: string;
  /**
   * One object to read: each name with its type, or with `{type, description, nullable}`.
   */
  fields?: {
    [k: string]: ExtractField;
  };
  /**
   * A JSON Schema, in place of `fields`: for arrays, nested objects and enums.
   */
  schema?: {
    [k: string]: unknown;
  };
  /**
   * A CSS selector that matches each record of an array.
   */
  recordsScope?: string;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
/**
 * The part of the page that a call looks at.
 */
export interface RunArguments {
  /**
   * The goal in plain words, such as "Add a supplier with the given name and email".
   */
  instruction: string;
  values?: GoalValues;
  /**
   * Arguments of `assert`, one or several, that must hold at the end.
   */
  expect?: Expectations;
  until?: {$held: number};
  onStep?: {$held: number};
  maxSteps?: number;
  maxDecisions?: number;
  decisionRetries?: number;
  settleTimeoutMs?: number;
  /**
   * Values, by JSON Pointer, that may be disclosed to match an option by meaning, each with its threshold.
   */
  semanticInputs?: {
    [k: string]: number;
  };
  /**
   * Hosts beside the one that the goal starts on.
   */
  allowHosts?: string[];
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
export interface GoalValues {
  [k: string]: unknown;
}
/**
 * The part of the page that a call looks at.
 */
export interface ResumeArguments {
  continuationId: string;
  values?: GoalValues;
  /**
   * Arguments of `assert`, one or several, that must hold at the end.
   */
  expect?: Expectations;
  until?: {$held: number};
  onStep?: {$held: number};
  maxSteps?: number;
  maxDecisions?: number;
  decisionRetries?: number;
  settleTimeoutMs?: number;
  /**
   * Values, by JSON Pointer, that may be disclosed to match an option by meaning, each with its threshold.
   */
  semanticInputs?: {
    [k: string]: number;
  };
  /**
   * Hosts beside the one that the goal starts on.
   */
  allowHosts?: string[];
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
export interface BrowseArguments {
  url: string;
  /**
   * What to achieve. A review takes several.
   */
  goal: string[];
  /**
   * The hosts to stay on, each with its subdomains: that of the URL unless set.
   */
  allowHosts?: string[];
  /**
   * Text that the title, a heading or the URL holds once the goal is reached.
   */
  expect?: string;
  maxTicks?: number;
  /**
   * Allows sending, publishing, buying, deleting and account changes.
   */
  yes?: boolean;
  /**
   * Follows links only, and reports where a visitor would be unsure.
   */
  review?: boolean;
  values?: GoalValues;
}
export interface ExportArguments {
  /**
   * The test's title.
   */
  title?: string;
  /**
   * Also save it under this name in the output folder, such as checkout.spec.ts.
   */
  filename?: string;
}
/**
 * The part of the page that a call looks at.
 */
export interface SemanticLocateArguments {
  /**
   * What to look for, in plain words: "the invoice total".
   */
  description: string;
  /**
   * The confidence that a source needs: 0.8 unless set.
   */
  minConfidence?: number;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
/**
 * The part of the page that a call looks at.
 */
export interface SemanticLocateBatchArguments {
  descriptions: string[];
  /**
   * The confidence that a source needs: 0.8 unless set.
   */
  minConfidence?: number;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
/**
 * The part of the page that a call looks at.
 */
export interface SemanticCompareArguments {
  actual: SemanticActual;
  /**
   * What the text should say, in any words.
   */
  expected: string;
  /**
   * The confidence that a comparison needs: 0.8 unless set.
   */
  minConfidence?: number;
  /**
   * The confidence that a described source needs: `minConfidence` unless set.
   */
  minSourceConfidence?: number;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
/**
 * Where the actual text is: a description, a ref, a target from `semantic_locate`, or in the SDK a Locator.
 */
export interface SemanticActual {
  /**
   * What to look for, in plain words: "the invoice total".
   */
  description?: string;
  ref?: string;
  locator?: {$held: number};
  /**
   * What to read from a Locator or a ref: its text unless set.
   */
  property?: SemanticProperty;
  /**
   * The name of the attribute to read.
   */
  attribute?: string;
  /**
   * A target's own evidence. It says which text of the element was located, and is not trusted further.
   */
  evidence?: {
    text: string;
    span?: Span;
  };
}
/**
 * The part of the page that a call looks at.
 */
export interface SemanticCompareBatchArguments {
  requests: SemanticRequest[];
  /**
   * The confidence that a comparison needs: 0.8 unless set.
   */
  minConfidence?: number;
  /**
   * The confidence that a described source needs: `minConfidence` unless set.
   */
  minSourceConfidence?: number;
  /**
   * A CSS selector or a ref. Only what lies inside is used.
   */
  scope?: string;
  /**
   * CSS selectors of parts to ignore.
   */
  exclude?: string[];
}
export interface SemanticRequest {
  actual: SemanticActual;
  /**
   * What the text should say, in any words.
   */
  expected: string;
  /**
   * The confidence that a comparison needs: 0.8 unless set.
   */
  minConfidence?: number;
  /**
   * The confidence that a described source needs: `minConfidence` unless set.
   */
  minSourceConfidence?: number;
}
export interface InstallModelsArguments {
  /**
   * Installs just this model.
   */
  only?: 'similarity' | 'entailment';
}
export interface CoreOptions {
  /**
   * The time for each call: 30 s unless set, and 60 s for a goal.
   */
  timeoutMs?: number;
  /**
   * The most elements that a snapshot shows.
   */
  maxElements?: number;
  /**
   * The most texts that a snapshot shows.
   */
  maxTexts?: number;
  /**
   * The most candidates that one question to a provider holds.
   */
  maxCandidates?: number;
  /**
   * The folders that uploads may come from: the working directory unless set.
   */
  fileRoots?: string[];
  /**
   * Where downloads and other files are written: `.jev-browser/artifacts` unless set.
   */
  outputDir?: string;
  allowAction?: {$held: number};
  allowCommand?: {$held: number};
  /**
   * The only hosts whose pages may load, in any tab or frame: `example.com`, `*.example.com`, `localhost:3000`.
   */
  allowHosts?: string[];
  /**
   * Permits `evaluate` and `init_script`, which run the caller's script in the page.
   */
  allowEvaluate?: boolean;
  /**
   * Holds dialogs that open between calls. On for a launched browser, off for a borrowed Page.
   */
  captureDialogs?: boolean;
  /**
   * Who decides what no literal match settles: `auto` (embedded, then hosted if there is a key or a baseURL),
   * `embedded` or `hosted`.
   */
  engine?: EngineChoice;
  /**
   * The hosted judge's key: `JEV_API_KEY` unless set, or `JEV_ENDPOINT_API_KEY` for an endpoint of your own.
   */
  apiKey?: string;
  /**
   * A System One endpoint of your own: `JEV_BASE_URL` unless set.
   */
  baseURL?: string;
  /**
   * The hosted model: `JEV_MODEL` unless set, else `jev-latest`.
   */
  model?: string;
  /**
   * Stores verdicts in files, and reuses them while their evidence holds.
   */
  replay?: ReplayOptions;
}
export interface ReplayOptions {
  /**
   * The folder of recorded verdicts: `JEV_REPLAY_DIR` unless set.
   */
  dir?: string;
  /**
   * `JEV_REPLAY` unless set, else `auto`.
   */
  mode?: ReplayMode;
}
export interface Commands {
  goto: {
    arguments: GotoArguments;
    result: Events;
  };
  snapshot: {
    arguments: SnapshotArguments;
    result: Snapshot;
  };
  observe: {
    arguments: ObserveArguments;
    result: Observed;
  };
  act: {
    arguments: ActArguments;
    result: ActResult;
  };
  navigate: {
    arguments: GotoArguments;
    result: Events;
  };
  navigate_back: {
    arguments: NoArguments;
    result: Events;
  };
  navigate_forward: {
    arguments: NoArguments;
    result: Events;
  };
  reload: {
    arguments: NoArguments;
    result: Events;
  };
  tabs: {
    arguments: TabsArguments;
    result: Tabs;
  };
  resize: {
    arguments: Viewport;
    result: Viewport;
  };
  scroll: {
    arguments: ScrollArguments;
    result: Scrolled;
  };
  click: {
    arguments: ClickArguments;
    result: NativeResult;
  };
  hover: {
    arguments: Aim;
    result: NativeResult;
  };
  type: {
    arguments: TypeArguments;
    result: NativeResult;
  };
  press_key: {
    arguments: PressKeyArguments;
    result: NativeResult;
  };
  check: {
    arguments: CheckArguments;
    result: NativeResult;
  };
  select_option: {
    arguments: SelectOptionArguments;
    result: NativeResult;
  };
  fill_form: {
    arguments: FillFormArguments;
    result: Counted;
  };
  drag: {
    arguments: DragArguments;
    result: NativeResult;
  };
  mouse: {
    arguments: MouseArguments;
    result: NativeResult;
  };
  file_upload: {
    arguments: FileUploadArguments;
    result: Counted;
  };
  handle_dialog: {
    arguments: HandleDialogArguments;
    result: NativeResult;
  };
  find: {
    arguments: FindArguments;
    result: FindResult;
  };
  read: {
    arguments: ReadArguments;
    result: PageMarkdown;
  };
  research: {
    arguments: ResearchArguments;
    result: Researched;
  };
  wait_for: {
    arguments: WaitForArguments;
    result: NativeVerification;
  };
  assert: {
    arguments: AssertArguments;
    result: NativeVerification;
  };
  frames: {
    arguments: NoArguments;
    result: Frames;
  };
  take_screenshot: {
    arguments: ScreenshotArguments;
    result: Screenshot;
  };
  pdf: {
    arguments: PdfArguments;
    result: NativeReport;
  };
  downloads: {
    arguments: DownloadsArguments;
    result: Downloads;
  };
  console_messages: {
    arguments: ConsoleArguments;
    result: LoggedMessages;
  };
  network_requests: {
    arguments: NetworkArguments;
    result: LoggedRequests;
  };
  evaluate: {
    arguments: EvaluateArguments;
    result: Evaluated;
  };
  init_script: {
    arguments: InitScript;
    result: NativeReport;
  };
  storage: {
    arguments: StorageArguments;
    result: Stored;
  };
  cookies: {
    arguments: CookiesArguments;
    result: Cookies;
  };
  storage_state: {
    arguments: StorageStateArguments;
    result: NativeReport;
  };
  route: {
    arguments: RouteArguments;
    result: NativeReport;
  };
  trace: {
    arguments: TraceArguments;
    result: NativeReport;
  };
  choose: {
    arguments: ChoiceRequest;
    result: ChooseResult;
  };
  ask: {
    arguments: AskRequest;
    result: AskResult;
  };
  extract: {
    arguments: ExtractArguments;
    result: Extraction;
  };
  run: {
    arguments: RunArguments;
    result: RunResult;
  };
  resume: {
    arguments: ResumeArguments;
    result: RunResult;
  };
  browse: {
    arguments: BrowseArguments;
    result: BrowseResult;
  };
  export: {
    arguments: ExportArguments;
    result: ExportedSpec;
  };
  semantic_locate: {
    arguments: SemanticLocateArguments;
    result: Target;
  };
  semantic_locate_batch: {
    arguments: SemanticLocateBatchArguments;
    result: Targets;
  };
  semantic_compare: {
    arguments: SemanticCompareArguments;
    result: Comparison;
  };
  semantic_compare_batch: {
    arguments: SemanticCompareBatchArguments;
    result: Comparisons;
  };
  semantic_assert: {
    /**
     * The part of the page that a call looks at.
     */
    arguments: {
      actual: SemanticActual;
      /**
       * What the text should say, in any words.
       */
      expected: string;
      /**
       * The confidence that a comparison needs: 0.8 unless set.
       */
      minConfidence?: number;
      /**
       * The confidence that a described source needs: `minConfidence` unless set.
       */
      minSourceConfidence?: number;
      /**
       * A CSS selector or a ref. Only what lies inside is used.
       */
      scope?: string;
      /**
       * CSS selectors of parts to ignore.
       */
      exclude?: string[];
      /**
       * How long to wait for the page to satisfy it. Unless set, the page is judged once.
       */
      waitMs?: number;
      /**
       * Asserts that the text surely says something different.
       */
      not?: boolean;
    };
    result: Comparison;
  };
  semantic_assert_batch: {
    /**
     * The part of the page that a call looks at.
     */
    arguments: {
      requests: SemanticRequest[];
      /**
       * The confidence that a comparison needs: 0.8 unless set.
       */
      minConfidence?: number;
      /**
       * The confidence that a described source needs: `minConfidence` unless set.
       */
      minSourceConfidence?: number;
      /**
       * A CSS selector or a ref. Only what lies inside is used.
       */
      scope?: string;
      /**
       * CSS selectors of parts to ignore.
       */
      exclude?: string[];
      /**
       * How long to wait for the page to satisfy it. Unless set, the page is judged once.
       */
      waitMs?: number;
      /**
       * Asserts that the text surely says something different.
       */
      not?: boolean;
    };
    result: Comparisons;
  };
  install_models: {
    arguments: InstallModelsArguments;
    result: InstalledModels;
  };
}
export interface Requests {
  askEngine: {
    request: AskEngine;
    reply: unknown;
  };
  listConcealed: {
    request: ListConcealed;
    reply: Concealed[];
  };
  listExchanges: {
    request: ListExchanges;
    reply: Exchange[];
  };
  observe: {
    request: Observe;
    reply: Walks;
  };
  findListeners: {
    request: FindListeners;
    reply: boolean;
  };
  awaitChange: {
    request: AwaitChange;
    reply: null;
  };
  steady: {
    request: Steady;
    reply: null;
  };
  inspect: {
    request: Inspect;
    reply: ControlState | null;
  };
  resolve: {
    request: Resolve;
    reply: Address;
  };
  gesture: {
    request: Gesture;
    reply: Performed;
  };
  awaitHappening: {
    request: AwaitHappening;
    reply: Happenings;
  };
  answerDialog: {
    request: AnswerDialog;
    reply: Happenings;
  };
  saveDownload: {
    request: SaveDownload;
    reply: null;
  };
  goto: {
    request: Goto;
    reply: Happenings;
  };
  callBack: {
    request: CallBack;
    reply: boolean;
  };
  readAttribute: {
    request: ReadAttribute;
    reply: string | null;
  };
  fence: {
    request: Fence;
    reply: null;
  };
  takeBlocked: {
    request: TakeBlocked;
    reply: string[];
  };
  useMouse: {
    request: UseMouse;
    reply: Happenings;
  };
  giveFiles: {
    request: GiveFiles;
    reply: Happenings;
  };
  examine: {
    request: Examine;
    reply: Examined;
  };
  traverse: {
    request: Traverse;
    reply: Happenings;
  };
  listTabs: {
    request: ListTabs;
    reply: ListedTab[];
  };
  changeTabs: {
    request: ChangeTabs;
    reply: null;
  };
  listFrames: {
    request: ListFrames;
    reply: ListedFrame[];
  };
  resize: {
    request: Viewport;
    reply: null;
  };
  capture: {
    request: Capture;
    reply: string;
  };
  writeArtifact: {
    request: WriteArtifact;
    reply: null;
  };
  startTrace: {
    request: StartTrace;
    reply: null;
  };
  listDownloads: {
    request: ListDownloads;
    reply: ListedDownload[];
  };
  cancelDownload: {
    request: CancelDownload;
    reply: null;
  };
  readMessages: {
    request: LogQuery;
    reply: LoggedMessage[];
  };
  readRequests: {
    request: LogQuery;
    reply: LoggedRequest[];
  };
  evaluate: {
    request: Evaluate;
    reply: Returned;
  };
  initScript: {
    request: InitScript;
    reply: null;
  };
  useStorage: {
    request: StorageArguments;
    reply: Stored;
  };
  useCookies: {
    request: CookiesArguments;
    reply:
      | {
          [k: string]: unknown;
        }[]
      | null;
  };
  route: {
    request: RouteArguments;
    reply: null;
  };
  openReader: {
    request: OpenReader;
    reply: number;
  };
  closeReader: {
    request: CloseReader;
    reply: null;
  };
  visit: {
    request: Visit;
    reply: number | null;
  };
  awaitRest: {
    request: AwaitRest;
    reply: boolean;
  };
  observeReader: {
    request: ObserveReader;
    reply: Walks;
  };
}
