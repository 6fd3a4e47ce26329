// Runs a WebAssembly module of the compiler, and answers what src/os/wasm/host.h asks.

/** The numbers are those of os::EntryKind and os::OpenMode. */
export const EntryKind = { File: 1, Folder: 2, Link: 3, Other: 4 } as const;
export const OpenMode = { Read: 0, ReadAtOnce: 1, CreateNew: 2, Overwrite: 3, Temporary: 4 } as const;

/** The kind, the size, the times of modification and change in milliseconds, the device and the file's number. */
export type Status = [number, number, number, number, number, number];

/** What reading needs. A fault throws an error with a `code` such as `ENOENT`. */
export interface ReadingSystem {
  status(path: string, followsLinks: boolean): Status;
  list(folder: string): [name: string, kind: number][];
  followLinks(path: string): string;
  workingFolder(): string;
  open(path: string, mode: number): number;
  size(handle: number): number;
  read(handle: number, bytes: Uint8Array, offset: number | null): number;
  close(handle: number): void;
}

/** What the command line needs beyond that. */
export interface System extends ReadingSystem {
  arguments: string[];
  environment: string[];
  checkAccess(path: string, writes: boolean): void;
  makeFolder(path: string): void;
  removeFile(path: string): void;
  removeFolder(path: string): void;
  move(from: string, to: string): void;
  touch(path: string): void;
  temporaryFolder(): string;
  write(handle: number, bytes: Uint8Array): number;
  lock(path: string): void;
  readInput(milliseconds: number): Uint8Array;
  errorIsTerminal(): boolean;
  sleep(milliseconds: number): void;
}

export function systemError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

export function codeOf(error: unknown): unknown {
  return (error as { code?: unknown } | null)?.code;
}

/** Thrown through the module when it ends its process. */
export class Exit extends Error {
  constructor(readonly status: number) {
    super(`exit status ${status}`);
  }
}

/** WASI's numbers, which the module's C library has. */
const ERRNO = {
  EACCES: 2, EBUSY: 10, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32, EMFILE: 33,
  ENAMETOOLONG: 37, ENOENT: 44, ENOSPC: 51, ENOSYS: 52, ENOTDIR: 54, ENOTEMPTY: 55, EPERM: 63, EPIPE: 64, EROFS: 69,
};

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

type Import = (...numbers: number[]) => number;

export class Instance {
  private instance: WebAssembly.Instance | undefined;
  private pendingText: Uint8Array = new Uint8Array();

  private constructor(private readonly system: ReadingSystem & Partial<System>) {}

  static async start(module: WebAssembly.Module, system: ReadingSystem & Partial<System>): Promise<Instance> {
    const started = new Instance(system);
    const known: Record<string, Import | undefined> = { ...started.hostFunctions(), ...started.wasiFunctions() };
    const imports: Record<string, Record<string, Import>> = {};
    // The C library links in more than the compiler calls.
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] = known[name] ?? (() => (group === 'env' ? -ERRNO.ENOSYS : ERRNO.ENOSYS));
    }
    started.instance = await WebAssembly.instantiate(module, imports);
    return started;
  }

  call(name: string, ...numbers: number[]): number {
    return (this.instance?.exports[name] as Import)(...numbers);
  }

  /** Valid until the module next runs, since its memory may grow. */
  bytesAt(address: number, size?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array((this.instance?.exports.memory as WebAssembly.Memory).buffer, address, size);
  }

  wordsAt(address: number, count: number): Uint32Array {
    return new Uint32Array(this.bytesAt(0).buffer, address, count);
  }

  textAt(address: number): string {
    const bytes = this.bytesAt(address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  private hostFunctions(): Record<string, Import> {
    const system = this.system as System;
    const path = (address: number): string => this.textAt(address);
    const give = (text: string | Uint8Array): number => {
      this.pendingText = typeof text === 'string' ? encoder.encode(text) : text;
      return this.pendingText.length;
    };
    const functions: Record<string, (...numbers: number[]) => unknown> = {
      takeText: (to) => this.bytesAt(to).set(this.pendingText),
      status: (at, follows, to) => new Float64Array(this.bytesAt(0).buffer, to, 6).set(system.status(path(at), !!follows)),
      list: (at) => give(system.list(path(at)).map(([name, kind]) => `${kind}${name}/`).join('')),
      followLinks: (at) => give(system.followLinks(path(at))),
      checkAccess: (at, writes) => system.checkAccess(path(at), !!writes),
      makeFolder: (at) => system.makeFolder(path(at)),
      removeFile: (at) => system.removeFile(path(at)),
      removeFolder: (at) => system.removeFolder(path(at)),
      move: (from, to) => system.move(path(from), path(to)),
      touch: (at) => system.touch(path(at)),
      workingFolder: () => give(system.workingFolder()),
      temporaryFolder: () => give(system.temporaryFolder()),
      open: (at, mode) => system.open(path(at), mode),
      size: (handle) => system.size(handle),
      read: (handle, to, size, offset) => system.read(handle, this.bytesAt(to, size), offset < 0 ? null : offset),
      write: (handle, from, size) => system.write(handle, this.bytesAt(from, size)),
      close: (handle) => system.close(handle),
      lock: (at) => system.lock(path(at)),
      readInput: (milliseconds) => give(system.readInput(milliseconds)),
      errorIsTerminal: () => system.errorIsTerminal(),
      sleep: (milliseconds) => system.sleep(milliseconds),
    };
    const guarded = (run: (...numbers: number[]) => unknown): Import => (...numbers) => {
      try {
        return Number(run(...numbers) ?? 0);
      } catch (error) {
        const code = codeOf(error);
        if (typeof code !== 'string') throw error;
        return -((ERRNO as Record<string, number | undefined>)[code] ?? ERRNO.EIO);
      }
    };
    return Object.fromEntries(Object.entries(functions).map(([name, run]) => [name, guarded(run)]));
  }

  private wasiFunctions(): Record<string, Import> {
    const listOf = (name: string, texts: string[]): Record<string, Import> => {
      const entries = texts.map((text) => encoder.encode(`${text}\0`));
      return {
        [`${name}_sizes_get`]: (count, size) => {
          this.wordsAt(count, 1)[0] = entries.length;
          this.wordsAt(size, 1)[0] = entries.reduce((sum, entry) => sum + entry.length, 0);
          return 0;
        },
        [`${name}_get`]: (pointers, to) => {
          entries.forEach((entry, index) => {
            this.wordsAt(pointers, entries.length)[index] = to;
            this.bytesAt(to).set(entry);
            to += entry.length;
          });
          return 0;
        },
      };
    };
    return {
      ...listOf('args', this.system.arguments ?? []),
      ...listOf('environ', this.system.environment ?? []),
      clock_time_get: (clock, _precision, to) => {
        const milliseconds = clock === 0 ? Date.now() : performance.now();
        new BigUint64Array(this.bytesAt(0).buffer, to, 1)[0] = BigInt(Math.round(milliseconds * 1e6));
        return 0;
      },
      random_get: (to, size) => {
        this.bytesAt(to, size).set(Array.from({ length: size }, () => Math.random() * 256));
        return 0;
      },
      proc_exit: (status) => {
        throw new Exit(status);
      },
    };
  }
}
