import type { FileProblem } from '../../contract/checklist.ts';
import type { Settings } from '../../contract/settings.ts';

export interface SettingsState {
  /** The last good settings. Null when the file has never been valid. */
  values: Settings | null;
  errors: FileProblem[];
  warnings: FileProblem[];
  /** Changes whenever the file's text does. */
  revision: string;
  /** The file sets nothing. */
  untouched: boolean;
}

export interface SettingsChange {
  path: string[];
  /** Null removes the key. */
  value: unknown;
}

export interface SettingsFile {
  path: string;
  /** Looks at the file afresh, cheaply. Returns the same object while the file is unchanged. */
  read(): SettingsState;
  /** Keeps comments. Throws a `Failure`, and writes nothing, when the result would not be valid. */
  edit(changes: SettingsChange[]): Promise<void>;
  /** What the file itself says at a path, with no default. */
  written(path: string[]): unknown;
  /** The settings in force, without any secret. */
  withoutSecrets(): Settings | null;
}

export interface ChecklistFile {
  path: string;
  /** Throws a `Failure` when the file is too large or cannot be read. One that is `missing` has the text that it last had. */
  read(): { text: string; revision: string; missing?: true };
  /** Throws a `Failure` when the file is no longer at `revision`. */
  write(text: string, revision: string): void;
}

export interface Workspace {
  path: string;
  /** The top-level `*.md` files, bounded in size. */
  notes(): { name: string; text: string }[];
  /** How the file at this path within the workspace compares with a text. */
  compare(name: string, text: string): 'absent' | 'same' | 'different';
  /** Never overwrites. */
  add(name: string, text: string): void;
}

/** The system's encryption for secrets. */
export interface Keyring {
  /** Never asks the user anything. */
  exists?(): Promise<boolean>;
  /** May ask the user to unlock it. After a refusal it asks only with `mayAskAgain`. */
  available(mayAskAgain?: boolean): Promise<boolean>;
  encrypt(text: string): Promise<Buffer>;
  decrypt(data: Buffer): Promise<string>;
}

export interface Secrets {
  /** Whether there seems to be one. It is not opened. */
  hasKeyring(): Promise<boolean>;
  /** Opens it, which may ask the user for its password. */
  keyringAvailable(): Promise<boolean>;
  /**
   * `id` is the secret's path in the settings, such as `sources.work.password`. It is taken from `written`, else from the
   * variable `envName`, else from the keyring. Null when it is not set. Throws a `Failure` when it cannot be read.
   */
  get(id: string, from: { written?: string; envName?: string }): Promise<string | null>;
  /** Null removes it. */
  set(id: string, value: string | null): Promise<void>;
  /** Changes a stored secret, one change at a time, and resolves once the new value is on disk. One that the disk refused is tried again by the next. */
  update(id: string, change: (value: string | null) => Promise<string | null>): Promise<string | null>;
  /** Waits for the changes under way. */
  settled(): Promise<void>;
  /** Those in the keyring or written in the settings. */
  idsSet(): string[];
  /** Blanks out every secret that is known. In `data`, one that is a plain word or a small number is taken for that. */
  redact(text: string, kind?: 'data'): string;
}

export interface Home {
  path: string;
  settings: SettingsFile;
  checklist: ChecklistFile;
  /** `PREFERENCES.md`. It is empty while there is none. */
  preferences: ChecklistFile;
  workspace: Workspace;
  secrets: Secrets;
  /** Calls back after the settings or the checklist were saved. Returns the way to stop. */
  watch(onChange: () => void): () => void;
}
