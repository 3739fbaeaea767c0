// Generated from the Rust tables by scripts/generate.mjs. Do not edit.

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
export interface Events {
  /**
   * The tab's address afterwards, without credentials, query or fragment.
   */
  url: string;
  dialog?: Dialog;
  popups?: Popup[];
  downloads?: SavedDownload[];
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
   * Holds dialogs that open between calls. On for a launched browser, off for a borrowed Page.
   */
  captureDialogs?: boolean;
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
}
export interface Requests {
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
}
