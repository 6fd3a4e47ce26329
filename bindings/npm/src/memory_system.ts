// Files in memory, for browsers.
import { EntryKind, systemError, type ReadingSystem, type Status } from './host.js';

function plainPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.map((part) => `/${part}`).join('');
}

/** The working folder is the root. */
export class MemorySystem implements ReadingSystem {
  private readonly files = new Map<string, { bytes: Uint8Array; time: number }>();
  private readonly opened = new Map<number, Uint8Array>();
  private lastHandle = 0;

  /** Null takes the file away. */
  set(path: string, content: string | Uint8Array | null): void {
    if (content === null) {
      this.files.delete(plainPath(path));
      return;
    }
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    this.files.set(plainPath(path), { bytes, time: Date.now() });
  }

  status(path: string): Status {
    const file = this.files.get(plainPath(path));
    if (file) return [EntryKind.File, file.bytes.length, file.time, file.time, 0, 0];
    this.list(path);
    // A folder that has only just changed is always listed again.
    return [EntryKind.Folder, 0, Date.now(), Date.now(), 0, 0];
  }

  list(folder: string): [string, number][] {
    const start = `${plainPath(folder)}/`;
    const entries = new Map<string, number>();
    for (const path of this.files.keys()) {
      if (!path.startsWith(start)) continue;
      const [name, ...below] = path.slice(start.length).split('/');
      entries.set(name, below.length > 0 ? EntryKind.Folder : EntryKind.File);
    }
    if (entries.size === 0) throw systemError('ENOENT');
    return [...entries];
  }

  followLinks(path: string): string {
    return plainPath(path) || '/';
  }

  workingFolder(): string {
    return '/';
  }

  open(path: string): number {
    const file = this.files.get(plainPath(path));
    if (!file) throw systemError('ENOENT');
    this.opened.set(++this.lastHandle, file.bytes);
    return this.lastHandle;
  }

  size(handle: number): number {
    return this.opened.get(handle)?.length ?? 0;
  }

  /** The library reads each file once, from its start. */
  read(handle: number, bytes: Uint8Array): number {
    const rest = this.opened.get(handle) ?? new Uint8Array();
    bytes.set(rest.subarray(0, bytes.length));
    this.opened.set(handle, rest.subarray(bytes.length));
    return Math.min(rest.length, bytes.length);
  }

  close(handle: number): void {
    this.opened.delete(handle);
  }
}
