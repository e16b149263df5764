// What the scripts use that TypeScript does not know.

/** The program's exports. */
interface Program {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  main(): void;
  frame(): void;
  resize(width: number, height: number): void;
  new_stack(): number;
  run_work(number: number): void;
  fail_work(number: number): void;
  write_at_once(): number;
}

/** A request of the program's, as `src/sys/browser/page.rs` makes it. Bytes are answered as they are, and all else as JSON. */
type Requests = Record<string, (text: string, body: Bytes) => unknown>;

/** As in `src/viewer/window/page.rs`. */
interface Outside {
  title: string;
  status: string;
  is_moving: boolean;
  messages: string[];
  takes_text: boolean;
  has_input_waiting: boolean;
  picker: [number, Picking] | null;
}

type Picking = "File" | "Folder" | { Destination: Destination };

interface Destination {
  name: string;
  /** The name and the extension of each. */
  kinds: [string, string][];
}

/** As in `src/sys/browser/slices.rs`. */
interface Start {
  number: number;
  need: "Nothing" | "Files" | "Clipboard" | "Copy";
  doing: string | null;
}

type Bytes = Uint8Array<ArrayBuffer>;

interface Stored {
  /** That of the file in the database, if it is there. */
  stamp: string | undefined;
  bytes: Bytes;
  /** Whether these bytes are still only in `localStorage`. */
  isLeftover?: boolean;
}

interface Change {
  path: string;
  /** The stamp of the file that it replaces. */
  base: string | undefined;
  /** With none, the file is deleted. */
  file: Stored | undefined;
}

interface PromisedCopy {
  /** With no text, the clipboard stays as it is. */
  give(text: string | undefined): void;
  written: Promise<void>;
}

interface Errands {
  changes: Map<string, Change>;
  promises: Promise<void>[];
  copy?: PromisedCopy;
}

interface Window {
  showSaveFilePicker?(options: object): Promise<FileSystemFileHandle>;
}

// These are in miniquad's script.
declare const gl: WebGLRenderingContext;
declare function init_webgl(version: number): void;
declare const importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: Program;

declare namespace WebAssembly {
  const Suspending: (new (wait: () => Promise<void>) => ImportValue) | undefined;
  function promising(run: (number: number) => void): (number: number) => Promise<void>;
}

interface Navigator {
  /** In GiB. */
  readonly deviceMemory?: number;
}
